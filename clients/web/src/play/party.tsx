/** The other players' Hunters, whom anybody may heal. */
import type { HunterView } from "@hitpool/sdk";
import type { JSX } from "preact";
import type { WithId } from "../live/table";
import { Vitals } from "../live/vitals";
import { IconButton } from "../ui";
import type { KeypadAction } from "./keypad";

export function Party(props: {
  hunters: readonly WithId<HunterView>[];
  current: string | undefined;
  onOpenKeypad: (action: KeypadAction) => void;
}): JSX.Element | null {
  if (props.hunters.length === 0) return null;
  return (
    <section class="stack tight">
      <h2 class="eyebrow">Party</h2>
      <ul class="rows" aria-label="Party">
        {props.hunters.map((hunter) => (
          <li key={hunter.id} class="creature row" aria-current={hunter.id === props.current}>
            <Vitals of={hunter} turn={hunter.id === props.current} />
            <IconButton
              class="heal-button"
              icon="heart"
              label={`Heal ${hunter.name}`}
              onClick={() => props.onOpenKeypad({ type: "heal", targets: [hunter.id] })}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
