/** Whose turn it is, and who follows. */

import { isTurnMove, type TurnsView } from "@hitpool/sdk";
import type { JSX } from "preact";
import { delayers } from "../../live/turns";
import { Button, IconButton, Name } from "../../ui";
import { openDialog } from "../navigation";
import { type Encounter, isHidden, type Room, useRoom } from "../room";
import { PaceDialog } from "./pace";
import { giveTurn, stepTurn } from "./turns";

export function TurnBar({ fight: { turns } }: { fight: Encounter }): JSX.Element {
  const room = useRoom();
  const current = room.present.find(({ id }) => id === turns?.current);
  const unplaced = room.present.filter((one) => turns?.paces[one.id] === undefined).length;
  const begun = !!turns?.round;
  const opening = turns ? "First turn" : "Roll Pace";
  return (
    <section class="turn-bar" aria-label="Turns">
      <div class="row">
        <div class="turn-now" aria-live="polite">
          <span class="eyebrow">{begun ? `Round ${turns.round}` : "Turn order"}</span>
          <Name>{current?.name ?? withoutCurrent(turns)}</Name>
        </div>
        <div class="turn-notes grow muted small">
          <p class="turn-coming truncate">
            {turns ? whoFollows(room, turns) : "Turns are optional. Damage works without them."}
          </p>
          {current && isHidden(current) && <WhatTheTableSees shown={turns?.shown} />}
        </div>
        {turns && unplaced > 0 && (
          <Button class="wide-only" icon="dice" onClick={() => room.act({ type: "roll_pace" })}>
            Roll {unplaced} more
          </Button>
        )}
        <IconButton icon="list" label="Turn order" onClick={() => openDialog(<PaceDialog />)} />
        {begun && (
          <>
            <Button
              class="turn-delay"
              variant="quiet"
              icon="hourglass"
              aria-label="Delay"
              title="Delay: they act later this round (Shift+D)"
              disabled={!current}
              onClick={() => stepTurn(room, "delay_turn")}
            >
              <span>Delay</span>
            </Button>
            <IconButton
              icon="back"
              label="Back a turn"
              repeatable
              onClick={() => stepTurn(room, "previous_turn")}
            />
          </>
        )}
        <Button
          class="turn-step"
          repeatable={begun}
          variant="primary"
          aria-label={begun ? "Next turn" : opening}
          icon={turns ? "next" : "dice"}
          onClick={() => stepTurn(room, "next_turn")}
        >
          {begun ? (
            <span>
              Next<span class="wide-only"> turn</span>
            </span>
          ) : (
            opening
          )}
        </Button>
      </div>
      {turns && <Delayers turns={turns} />}
    </section>
  );
}

/** Offline, Next moves nothing yet, so this says where the presses so far will lead. */
function whoFollows({ live, creatures }: Room, turns: TurnsView): string {
  const coming = creatures(turns.coming ?? []).map(({ name }) => name);
  const moves = live.status.value === "live" ? [] : live.unsettled.value.filter(isTurnMove);
  const reached = moves.every(({ type }) => type === "next_turn") && coming[moves.length - 1];
  if (reached) return `Once sent, it is ${reached}’s turn`;
  return coming.length > 0 ? `${turns.round ? "Then" : "First"} ${coming.join(" › ")}` : "";
}

/** In a round that has begun, the turn is nobody's when its creature has left and no other could act. */
function withoutCurrent(turns: TurnsView | undefined): string {
  if (!turns) return "Not rolled";
  return turns.round ? "Nobody’s turn" : "Ready";
}

function WhatTheTableSees({ shown }: { shown: string | undefined }): JSX.Element {
  const [seen] = useRoom().creatures(shown ? [shown] : []);
  const counting = seen?.statuses?.some(({ rounds }) => rounds !== undefined);
  const text = seen
    ? `The table still sees ${seen.name}’s turn${counting ? ", so their statuses haven’t counted down" : ""}.`
    : "The table doesn’t see this turn.";
  return (
    <p class="turn-shown truncate" title={text}>
      {text}
    </p>
  );
}

function Delayers({ turns }: { turns: TurnsView }): JSX.Element | null {
  const room = useRoom();
  const waiting = room.creatures(delayers(turns));
  if (waiting.length === 0) return null;
  return (
    <div class="delayers row tight">
      {waiting.map(({ id, name }) => (
        <Button
          key={id}
          icon="next"
          aria-label={`Next turn: ${name}`}
          title="Ends this turn, and begins the one that was delayed"
          onClick={() => giveTurn(room, id)}
        >
          Next turn: <Name>{name}</Name>
        </Button>
      ))}
    </div>
  );
}
