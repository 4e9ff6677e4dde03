/** Everything that waits for the GM, each with its answer one press away. */

import type { Due, HitView, Line } from "@hitpool/sdk";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasDice, numberIn } from "../../live/amount";
import { prompts } from "../../live/prompts";
import { undoOf } from "../../live/undo";
import { Button, Form, Notice, undoneIn } from "../../ui";
import { WaitingHit } from "../../ui/collective";
import { NumberField } from "../forms";
import { type Creature, type Encounter, type Room, useRoom } from "../room";
import { Disputes } from "../tabletops/disputes";
import { DriftNotice } from "../tabletops/drift";
import { Approval, DismissAllHits, DismissHit } from "./approval";
import { Asked } from "./asked";
import { RollNotice } from "./roll";
import { AllAnswered, SaveTray } from "./save-tray";
import { hitKey, playerAsked, savesByHit } from "./saves";
import { SwapFallenOffer } from "./squad-card";
import "./prompts.css";

/**
 * A hit that may have been entered twice gets a prompt while it is among this many latest lines. After that,
 * only the log panel points it out.
 */
const REPEAT_LINES = 10;

/** Lines that the GM has said were two real hits. */
const confirmedRepeats = signal<readonly string[]>([]);

function possibleRepeats({ live }: Room): Line[] {
  const undone = undoneIn(live.log.value);
  return live.log.value
    .slice(-REPEAT_LINES)
    .filter(
      ({ id, repeats }) =>
        repeats && !undone.has(id) && !undone.has(repeats) && !confirmedRepeats.value.includes(id),
    );
}

/**
 * How many prompts wait for the GM on the fight screen alone. Requests for a seat and tabletops' disputes are
 * not counted, because every screen shows those. Nor is what a player has been asked.
 */
export function waitingForGm(room: Room): number {
  const { fight, view } = room;
  const forGm = prompts(view).filter((prompt) => !playerAsked(prompt, view));
  const trays = savesByHit(forGm, []).length;
  const others = forGm.filter(({ kind }) => kind !== "save").length;
  const inFight = fight ? fight.hits.length + (fight.turns?.due?.length ?? 0) + (fight.won ? 1 : 0) : 0;
  return inFight + trays + others + possibleRepeats(room).length;
}

export function Prompts(): JSX.Element {
  const room = useRoom();
  const { fight, view, present } = room;
  const asked = prompts(view);
  const order = present.map(({ id }) => id);
  return (
    <div class="prompts stack tight" aria-live="polite">
      {possibleRepeats(room).map((line) => (
        <EnteredTwice key={line.id} line={line} />
      ))}
      {fight && <FightPrompts fight={fight} />}
      <Disputes />
      <DriftNotice />
      <RollNotice />
      <SwapFallenOffer />
      {asked.map((prompt) => prompt.kind !== "save" && <Asked key={prompt.id} prompt={prompt} />)}
      {/* These come last, so that what a player's answer raises can't move them under the pointer. */}
      {savesByHit(asked, order).map((saves) => (
        <SaveTray key={hitKey(saves[0])} saves={saves} />
      ))}
      <AllAnswered />
    </div>
  );
}

function FightPrompts({ fight }: { fight: Encounter }): JSX.Element {
  const { view, act, present } = useRoom();
  const { turns } = fight;
  return (
    <>
      {turns?.due?.map((due) => {
        const bearer = present.find(({ id }) => id === (due.creature ?? turns.current));
        return (
          bearer && (
            <StatusDamage
              key={`${bearer.id} ${due.status}`}
              creature={bearer}
              due={due}
              round={turns.round}
            />
          )
        );
      })}
      <DismissAllHits ids={fight.hits} />
      {fight.hits.map((id) => {
        const hit = view.hits[id] as HitView;
        return hit.waiting_for === "approval" ? (
          <Approval key={id} id={id} hit={hit} />
        ) : (
          <WaitingHit key={id} view={view} act={act} id={id} hit={hit}>
            <DismissHit id={id} />
          </WaitingHit>
        );
      })}
      {fight.won && (
        <Notice
          tone="heal"
          action={
            <Button variant="primary" onClick={() => act({ type: "end_encounter", encounter: fight.id })}>
              End the encounter
            </Button>
          }
        >
          <b>Every enemy is down.</b> The party has won.
        </Notice>
      )}
    </>
  );
}

function EnteredTwice({ line }: { line: Line }): JSX.Element {
  const { live, act } = useRoom();
  const first = live.log.value.find(({ id }) => id === line.repeats);
  const keep = (): void => {
    confirmedRepeats.value = [...confirmedRepeats.value, line.id];
  };
  return (
    <Notice
      tone="accent"
      action={
        <div class="row">
          <Button variant="primary" icon="undo" onClick={() => act(undoOf(line.id, live.log.value))}>
            Undo one
          </Button>
          <Button onClick={keep}>Keep both</Button>
        </div>
      }
    >
      <b>Entered twice?</b> “{line.text}” came from {first?.by_name ?? "somebody"}, then from {line.by_name}.
    </Notice>
  );
}

function StatusDamage({
  creature,
  due,
  round,
}: {
  creature: Creature;
  due: Due;
  round: number;
}): JSX.Element {
  const { act } = useRoom();
  const [face, setFace] = useState("");
  const isRolled = hasDice(due.dice);
  const answer = { type: "status_damage", creature: creature.id, status: due.status, round } as const;
  return (
    <Notice
      tone="info"
      icon="spark"
      action={
        <Form class="row wrap" onSubmit={(showError) => act({ ...answer, roll: numberIn(face) }, showError)}>
          <Button type="submit" variant="damage" icon="dice">
            {face || !isRolled ? `Deal ${face || due.dice}` : `Roll ${due.dice}`}
          </Button>
          {isRolled && (
            <NumberField
              class="short"
              name="roll"
              label="Real die"
              hideLabel
              placeholder="Real die"
              min={1}
              value={face}
              onValue={setFace}
            />
          )}
          <Button variant="quiet" onClick={() => act({ ...answer, skip: true })}>
            Skip
          </Button>
        </Form>
      }
    >
      <b>
        {due.status}: {creature.name}
      </b>{" "}
      takes {due.text} this turn.
    </Notice>
  );
}
