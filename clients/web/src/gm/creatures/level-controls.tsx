/** A Hunter's level, Durability and hit dice, for a GM who keeps them on a player's behalf. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, NumberBox } from "../../ui";
import { NumberField } from "../forms";
import { type Hunter, useRoom } from "../room";
import { numberIn } from "../words";

export function LevelControls({ hunter }: { hunter: Hunter }): JSX.Element {
  const { act } = useRoom();
  const [face, setFace] = useState("");
  const creature = hunter.id;
  const roll = numberIn(face);
  const levelUp = { type: "level_up", creature, to_level: hunter.level + 1 } as const;
  const rolled = (answer: unknown) => answer && setFace("");
  return (
    <section class="divided stack" aria-label="Level and Durability">
      <div class="row">
        <h3 class="grow">Level {hunter.level}</h3>
        <span class="legend" aria-hidden="true">
          Durability
        </span>
        <NumberBox
          label="Durability"
          signed
          value={hunter.durability}
          onCommit={(durability) =>
            durability !== undefined && act({ type: "set_durability", creature, durability })
          }
        />
      </div>
      {hunter.dice.length > 0 && (
        <div class="row wrap">
          <span class="muted small">Hit dice: {hunter.dice.map(({ value }) => value).join(", ")}</span>
          {hunter.dice.map(
            ({ value, can_reroll }, die) =>
              can_reroll && (
                <Button
                  key={die}
                  icon="dice"
                  onClick={() => act({ type: "reroll", creature, die, roll }).then(rolled)}
                >
                  Reroll the {value}
                </Button>
              ),
          )}
        </div>
      )}
      <div class="fields">
        <Button onClick={() => act({ ...levelUp, method: "average" })}>Level up: average</Button>
        <Button onClick={() => act({ ...levelUp, method: "rolled", roll }).then(rolled)}>
          Level up: {face ? `use ${face}` : "roll"}
        </Button>
        <NumberField label="Real d8" hideLabel placeholder="Real d8" min={1} value={face} onValue={setFace} />
      </div>
    </section>
  );
}
