/** Whose turn it is, and who follows. */

import { isTurnMove, type TurnsView } from "@hitpool/sdk";
import type { JSX } from "preact";
import { Counters } from "../../live/counters";
import { awaitingPace, delayers, rowsWithIds } from "../../live/turns";
import { Button, IconButton, Name } from "../../ui";
import { fitsTurnList, showsTurnList, turnListIsOpen } from "../navigation";
import { type Encounter, isHidden, type Room, useRoom } from "../room";
import { startOrNextTurn } from "./actions";
import { whyFixed } from "./turn-list/led";
import { focusTurnList } from "./turn-list/list";
import { needsOpeningRoll, nextToRoll, rollFor } from "./turn-list/rolling";
import { type Row, rowsIn } from "./turn-list/rows";
import { giveTurn, stepTurn, tableIsAhead, yetToAct } from "./turns";
import "./turn-bar.css";

export function TurnBar({ fight: { turns, counters } }: { fight: Encounter }): JSX.Element {
  const room = useRoom();
  const current = rowsIn(room).find(({ isCurrent }) => isCurrent);
  const isFree = room.game.turn_order === "free";
  return (
    <section class="turn-bar" aria-label="Turns">
      <div class="row">
        <div class="turn-now" aria-live="polite">
          <span class="eyebrow">{turns?.round ? `Round ${turns.round}` : "Turn order"}</span>
          <Name>{current ? current.name : withoutCurrent(room, turns)}</Name>
        </div>
        <div class="turn-notes grow muted small">
          <p class="turn-coming truncate">
            {!turns && "Turns are optional. Damage works without them."}
            {turns && (isFree ? whoIsLeft(turns) : whoFollows(room, turns))}
          </p>
          {current?.members.every(isHidden) && <WhatTheTableSees shown={turns?.shown} />}
        </div>
        <Counters counters={counters} />
        <ListButton />
        {isFree ? !!turns?.round && <BackButton /> : <RankedControls turns={turns} />}
      </div>
      {turns && !showsTurnList.value && (isFree ? <WhoGoesNext turns={turns} /> : <Delayers turns={turns} />)}
    </section>
  );
}

/** It shows or hides the list beside the creatures, or opens it as a dialog where it doesn't fit there. */
function ListButton(): JSX.Element {
  if (!fitsTurnList.value) return <IconButton icon="list" label="Turn order" onClick={focusTurnList} />;
  const toggle = (): void => {
    turnListIsOpen.value = !turnListIsOpen.value;
  };
  return <IconButton icon="list" label="Turn order" aria-expanded={turnListIsOpen.value} onClick={toggle} />;
}

function rowsOf(room: Room, ids: readonly string[]): Row[] {
  return rowsWithIds(rowsIn(room), ids);
}

function BackButton(): JSX.Element {
  const room = useRoom();
  return (
    <IconButton icon="back" label="Back a turn" repeatable onClick={() => stepTurn(room, "previous_turn")} />
  );
}

function RankedControls({ turns }: { turns: TurnsView | undefined }): JSX.Element {
  const room = useRoom();
  const { pace_dice, words } = room.game;
  const toRoll = nextToRoll(room);
  const hasOrder = !needsOpeningRoll(room);
  const begun = !!turns?.round;
  const current = rowsIn(room).find(({ isCurrent }) => isCurrent);
  const fixedBecause = current && whyFixed(room, current);
  const opening = hasOrder ? "First turn" : `${pace_dice ? "Roll" : "Set"} ${words.initiative}`;
  return (
    <>
      {hasOrder && pace_dice && toRoll.length > 0 && (
        <Button class="wide-only" icon="dice" onClick={() => rollFor(room, toRoll, true)}>
          Roll {toRoll.length} more
        </Button>
      )}
      {begun && (
        <>
          <Button
            class="turn-delay"
            variant="quiet"
            icon="hourglass"
            aria-label="Delay"
            title={fixedBecause ?? "Delay: they act later this round (Shift+D)"}
            disabled={!turns.current || !!fixedBecause}
            onClick={() => stepTurn(room, "delay_turn")}
          >
            <span>Delay</span>
          </Button>
          <BackButton />
        </>
      )}
      <Button
        class="turn-step"
        repeatable={begun}
        variant="primary"
        aria-label={begun ? "Next turn" : opening}
        icon={hasOrder ? "next" : pace_dice ? "dice" : "edit"}
        onClick={() => startOrNextTurn(room)}
      >
        {begun ? (
          <span>
            Next<span class="wide-only"> turn</span>
          </span>
        ) : (
          opening
        )}
      </Button>
    </>
  );
}

function whoIsLeft(turns: TurnsView): string {
  const left = yetToAct(turns).length;
  if (!turns.round) return "Pick who goes first.";
  return left > 0 ? `Pick who goes next. ${left} yet to act.` : `Pick who begins round ${turns.round + 1}.`;
}

/** For a free turn order. Those who have acted keep their places, so that no button moves within a round. */
function WhoGoesNext({ turns }: { turns: TurnsView }): JSX.Element {
  const room = useRoom();
  const waiting = yetToAct(turns);
  const able = turns.order.filter((id) => id === turns.current || turns.coming?.includes(id));
  return (
    <div class="turn-choices row tight">
      {rowsOf(room, able).map(({ id, name, members, hasActed }) => {
        const isOffered = waiting.length === 0 || waiting.includes(id);
        return (
          <Button
            key={id}
            class={members[0]?.kind === "hunter" ? "tone-heal" : "tone-damage"}
            icon={hasActed ? "check" : members.every(isHidden) ? "hidden" : "play"}
            aria-label={
              isOffered ? `Give the turn to ${name}` : `${name} ${hasActed ? "has acted" : "is acting"}`
            }
            aria-current={id === turns.current}
            disabled={!isOffered}
            onClick={() => giveTurn(room, id)}
          >
            <Name>{name}</Name>
          </Button>
        );
      })}
    </div>
  );
}

/** Offline, Next moves nothing yet, so this says where the presses so far will lead. */
function whoFollows(room: Room, turns: TurnsView): string {
  const { live } = room;
  const coming = rowsOf(room, turns.coming ?? []).map(({ name }) => name);
  const moves = live.status.value === "live" ? [] : live.unsettled.value.filter(isTurnMove);
  const reached = moves.every(({ type }) => type === "next_turn") && coming[moves.length - 1];
  if (reached) return `Once sent, it is ${reached}’s turn`;
  const asked = turns.round ? [] : awaitingPace(room.view);
  if (asked.length > 0) return `Waiting for ${asked.map(({ name }) => name).join(", ")}`;
  const told = showsTurnList.value ? coming.slice(0, 1) : coming;
  return told.length > 0 ? `${turns.round ? "Then" : "First"} ${told.join(" › ")}` : "";
}

/** In a round that has begun, the turn is nobody's when its creature has left and no other could act. */
function withoutCurrent({ game }: Room, turns: TurnsView | undefined): string {
  if (!turns) return game.pace_dice ? "Not rolled" : "Not set";
  return turns.round ? "Nobody’s turn" : "Ready";
}

function WhatTheTableSees({ shown }: { shown: string | undefined }): JSX.Element {
  const room = useRoom();
  const [seen] = rowsOf(room, shown ? [shown] : []);
  if (seen && tableIsAhead(room))
    return (
      <p class="turn-ahead" role="status">
        Play this hidden turn now. The table has moved on to {seen.name}.
      </p>
    );
  const counting = seen?.members.some(({ statuses }) => statuses?.some(({ rounds }) => rounds !== undefined));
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
  const waiting = rowsOf(room, delayers(turns));
  if (waiting.length === 0) return null;
  return (
    <div class="turn-choices row tight">
      {waiting.map((row) => (
        <Button
          key={row.id}
          icon="next"
          aria-label={`Next turn: ${row.name}`}
          title="Ends this turn, and begins the one that was delayed"
          onClick={() => giveTurn(room, row.id)}
        >
          Next turn: <Name>{row.name}</Name>
        </Button>
      ))}
    </div>
  );
}
