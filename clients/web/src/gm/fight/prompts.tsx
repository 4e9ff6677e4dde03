/** Everything that waits for the GM, each with its answer one press away. */

import type { Due, HitView, Line } from "@hitpool/sdk";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { undoOf } from "../../live/undo";
import { Button, Form, IconButton, Notice, undoneIn } from "../../ui";
import { WaitingHit } from "../../ui/collective";
import { NumberField } from "../forms";
import { type Creature, type Encounter, type Room, useRoom } from "../room";
import { Disputes } from "../tabletops/disputes";
import { named, numberIn } from "../words";
import { RollNotice } from "./roll";
import { nextScale, scaleField } from "./targeting";
import { ScaleButton } from "./targets";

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
 * not counted, because every screen shows those.
 */
export function waitingForGm(room: Room): number {
  const { fight } = room;
  const inFight = fight ? fight.hits.length + (fight.turns?.due?.length ?? 0) + (fight.won ? 1 : 0) : 0;
  return inFight + possibleRepeats(room).length;
}

export function Prompts(): JSX.Element {
  const room = useRoom();
  const { fight } = room;
  return (
    <div class="prompts stack tight" aria-live="polite">
      {possibleRepeats(room).map((line) => (
        <EnteredTwice key={line.id} line={line} />
      ))}
      {fight && <FightPrompts fight={fight} />}
      <Disputes />
      <RollNotice />
    </div>
  );
}

function FightPrompts({ fight }: { fight: Encounter }): JSX.Element {
  const { view, act, present } = useRoom();
  const { turns } = fight;
  const current = present.find(({ id }) => id === turns?.current);
  return (
    <>
      {current &&
        turns?.due?.map((due) => (
          <StatusDamage
            key={`${current.id} ${due.status}`}
            creature={current}
            due={due}
            round={turns.round}
          />
        ))}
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
  const answer = { type: "status_damage", creature: creature.id, status: due.status, round } as const;
  return (
    <Notice
      tone="info"
      icon="spark"
      action={
        <Form class="row wrap" onSubmit={(showError) => act({ ...answer, roll: numberIn(face) }, showError)}>
          <Button type="submit" variant="damage" icon="dice">
            {face ? `Deal ${face}` : `Roll ${due.dice}`}
          </Button>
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
          <Button variant="quiet" onClick={() => act({ ...answer, skip: true })}>
            Skip
          </Button>
        </Form>
      }
    >
      <b>
        {creature.name} is {due.status}
      </b>{" "}
      and takes {due.dice} this turn.
    </Notice>
  );
}

/** The prompts may have pushed the target's tile out of sight. */
function hpOfOnly([target, ...others]: readonly Creature[]): string {
  if (!target || others.length > 0 || target.kind === "monster") return "";
  return `(at ${target.hp}/${target.max_hp} HP)`;
}

function Approval({ id, hit }: { id: string; hit: HitView }): JSX.Element {
  const { view, act, creatures } = useRoom();
  const [scales, setScales] = useState(hit.scale ?? {});
  const targets = creatures(hit.targets);
  const scale = scaleField(hit.targets.map((target) => [target, scales[target] ?? 1]));
  return (
    <Notice
      tone="accent"
      icon="sword"
      action={
        <div class="row wrap tight">
          <Button variant="primary" icon="check" onClick={() => act({ type: "approve_hit", hit: id, scale })}>
            Approve
          </Button>
          {targets.map((target) => (
            <ScaleButton
              key={target.id}
              name={target.name}
              scale={scale[target.id] ?? 1}
              onClick={() => setScales({ ...scale, [target.id]: nextScale(scale[target.id] ?? 1) })}
            />
          ))}
          <DismissHit id={id} />
        </div>
      }
    >
      <b>
        {hit.amount} damage to {named(targets)}
      </b>{" "}
      from {view.members[hit.by]?.name ?? "somebody who has left"}{" "}
      <span class="muted small">{hpOfOnly(targets)}</span>
    </Notice>
  );
}

function DismissHit({ id }: { id: string }): JSX.Element {
  const { act } = useRoom();
  return (
    <IconButton icon="trash" label="Dismiss the hit" onClick={() => act({ type: "dismiss_hit", hit: id })} />
  );
}
