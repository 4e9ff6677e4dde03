/** Whose turn it is, and who follows. */

import type { JSX } from "preact";
import { Button, IconButton, Name } from "../../ui";
import { openDialog } from "../navigation";
import { type Encounter, isDown, useRoom } from "../room";
import { stepTurn } from "./actions";
import { PaceDialog } from "./pace";

export function TurnBar({ fight: { turns } }: { fight: Encounter }): JSX.Element {
  const room = useRoom();
  const order = room.creatures(turns?.order ?? []);
  const at = order.findIndex(({ id }) => id === turns?.current);
  const coming = [...order.slice(at + 1), ...order.slice(0, Math.max(at, 0))].filter(
    (one) => one.kind === "hunter" || !isDown(one),
  );
  const unplaced = room.present.filter((one) => turns?.paces[one.id] === undefined).length;
  const current = order[at];
  return (
    <section class="turn-bar row" aria-label="Turns">
      <div class="turn-now" aria-live="polite">
        <span class="eyebrow">{turns?.round ? `Round ${turns.round}` : "Turn order"}</span>
        <Name>{current?.name ?? (turns ? "Ready" : "Not rolled")}</Name>
      </div>
      <p class="turn-coming grow truncate muted small">
        {turns
          ? coming.length > 0 && `${current ? "Then" : "First"} ${coming.map(({ name }) => name).join(" › ")}`
          : "Turns are optional. Damage works without them."}
      </p>
      {turns && unplaced > 0 && (
        <Button class="wide-only" icon="dice" onClick={() => room.act({ type: "roll_pace" })}>
          Roll {unplaced} more
        </Button>
      )}
      <IconButton icon="list" label="Turn order" onClick={() => openDialog(<PaceDialog />)} />
      {!!turns?.round && (
        <IconButton icon="back" label="Back a turn" onClick={() => stepTurn(room, "previous_turn")} />
      )}
      <Button
        class="turn-step"
        variant="primary"
        icon={turns ? "next" : "dice"}
        onClick={() => stepTurn(room, "next_turn")}
      >
        {turns ? (turns.round ? "Next turn" : "First turn") : "Roll Pace"}
      </Button>
    </section>
  );
}
