/** The whole turn order, with each Pace open to typing. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { turnNote } from "../../live/turns";
import { Button, Chip, Dialog, IconButton, Name, NumberBox } from "../../ui";
import { closeDialog } from "../navigation";
import { isHidden, useRoom } from "../room";
import { canOfferTurn, giveTurn } from "./turns";

export function PaceDialog(): JSX.Element {
  const room = useRoom();
  const { fight, present, creatures, act } = room;
  const turns = fight?.turns;
  // Rows keep the places that they opened in, or the next box would move away during typing.
  const [rows] = useState(() => [...new Set([...(turns?.order ?? []), ...present.map(({ id }) => id)])]);
  const unplaced = present.some((one) => turns?.paces[one.id] === undefined);
  return (
    <Dialog title="Turn order" onClose={closeDialog}>
      <p class="muted">The highest Pace goes first. Type a number, or empty a box to leave somebody out.</p>
      <Button variant="primary" icon="dice" disabled={!unplaced} onClick={() => act({ type: "roll_pace" })}>
        Roll for everybody without one
      </Button>
      <ul class="rows">
        {creatures(rows).map((creature) => (
          <li key={creature.id} class="row tight">
            <div class="pace-name grow row wrap tight">
              <Name>{creature.name}</Name>
              {creature.id === turns?.current && <Chip tone="accent">Now</Chip>}
              {isHidden(creature) && <Chip icon="hidden">Hidden</Chip>}
              <span class="muted small">{turns && turnNote(turns, creature.id)}</span>
            </div>
            <NumberBox
              label={`Pace of ${creature.name}`}
              value={turns?.paces[creature.id]}
              onCommit={(pace) => act({ type: "set_pace", creature: creature.id, pace: pace ?? null })}
            />
            <IconButton
              icon="dice"
              label={`Roll for ${creature.name}`}
              onClick={() => act({ type: "roll_pace", targets: [creature.id] })}
            />
            <IconButton
              icon="play"
              label={`Give the turn to ${creature.name}`}
              disabled={!canOfferTurn(room, creature.id)}
              onClick={() => giveTurn(room, creature.id)}
            />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
