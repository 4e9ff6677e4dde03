/** Shows an announcement that arrives while the page is open, until it is dismissed or undone. */
import type { Line } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Icon, IconButton } from "../ui";
import { useLive } from "./live";

/** Nobody can reach a display to dismiss it, so there it goes by itself. */
const ON_DISPLAY_MS = 20_000;
const BUZZ_MS = 120;

export function Announcement(): JSX.Element | null {
  const { connection, you } = useLive();
  const [line, setLine] = useState<Line>();
  const member = you.value?.member;

  useLayoutEffect(
    () =>
      connection.on("lines", (lines) => {
        for (const each of lines) {
          if (each.kind === "announce" && each.by !== member) setLine(each);
          setLine((shown) => (shown && each.undone?.includes(shown.id) ? undefined : shown));
        }
      }),
    [connection, member],
  );

  useLayoutEffect(() => {
    if (!line) return;
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
    const timer = member ? undefined : setTimeout(() => setLine(undefined), ON_DISPLAY_MS);
    return () => clearTimeout(timer);
  }, [line, member]);

  if (!line) return null;
  return (
    <div class="announcement row">
      <Icon name="megaphone" />
      <p class="grow">{line.text}</p>
      {member && (
        <IconButton icon="close" label="Dismiss the announcement" onClick={() => setLine(undefined)} />
      )}
    </div>
  );
}
