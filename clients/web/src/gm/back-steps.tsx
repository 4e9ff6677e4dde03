/** Makes the browser's Back return through the console's screens before it leaves the room. */

import type { JSX } from "preact";
import type { Live } from "../live";
import { useBack } from "../ui";
import { goBack, trail } from "./navigation";

/**
 * Each earlier screen has a history entry of its own, made as the GM leaves it. One entry that was renewed
 * after each Back would not do: browsers skip entries that a page adds without a click or a key.
 */
export function BackSteps({ live }: { live: Live }): JSX.Element | null {
  if (live.status.value === "stopped") return null;
  const back = (): void => goBack((id) => live.view.value?.encounters[id]?.status === "prepared");
  return (
    <>
      {trail.value.earlier.map((_, depth) => (
        <BackStep key={depth} onBack={back} />
      ))}
    </>
  );
}

function BackStep({ onBack }: { onBack: () => void }): null {
  useBack(true, onBack);
  return null;
}
