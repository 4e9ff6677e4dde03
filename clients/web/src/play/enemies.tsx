/** The enemies in sight. Tap one or several, then deal the damage. */
import type { View } from "@hitpool/sdk";
import type { JSX, RefObject } from "preact";
import { useRef } from "preact/hooks";
import { useLive } from "../live";
import { CounterChips } from "../live/counters";
import { aimedAtStanding, enemyGroups } from "../live/squads";
import { creatures, fight, hasEnemies, names } from "../live/table";
import { showsAsActing } from "../live/turns";
import { Button, classes, IconButton, Notice, useHandler } from "../ui";
import { ClassCards, PoolCounters, WaitingHits } from "../ui/collective";
import { EnemyRow } from "./enemy-row";
import { useIsInSight } from "./in-sight";
import type { KeypadAction } from "./keypad-entry";

interface EnemiesProps {
  view: View;
  /** The character to name as the dealer of the damage. */
  source: string | undefined;
  runsMonsters: boolean;
  /** Some of them may have gone since. */
  tapped: readonly string[];
  onTapped: (ids: readonly string[]) => void;
  onOpenKeypad: (action: KeypadAction) => void;
}

export function Enemies(props: EnemiesProps): JSX.Element {
  const { view, source, runsMonsters, tapped, onTapped, onOpenKeypad } = props;
  const live = useLive();
  const hitList = useRef<HTMLDivElement>(null);
  const targets = creatures(view, aimedAtStanding(view, tapped))
    .filter((creature) => !(creature.kind === "monster" && creature.sacrificed))
    .map(({ id }) => id);
  const pick = useHandler((picked: readonly string[], among: readonly string[]) =>
    onTapped([...targets.filter((id) => !among.includes(id)), ...picked]),
  );
  const encounter = fight(view);
  if (!encounter)
    return <p class="no-fight muted">No fight is running. Enemies appear here when the GM starts one.</p>;

  const act = runsMonsters ? live.act : undefined;
  const toggle = (id: string) =>
    onTapped(targets.includes(id) ? targets.filter((other) => other !== id) : [...targets, id]);
  const unpaid = encounter.hits.filter((id) => view.hits[id]?.waiting_for === "payment").length;
  const groups = enemyGroups(view);

  return (
    <>
      <section class={classes("stack", !act && "read-only")} aria-label="Enemies">
        <div class="row">
          <h2 class="eyebrow grow">{encounter.name}</h2>
          <span class="muted small">{hasEnemies(view) ? "Tap to target" : "Nothing in sight yet"}</span>
        </div>
        <p class="chip-row">
          <CounterChips counters={encounter.counters} />
        </p>
        {encounter.pool && (
          <PoolCounters view={view} encounter={encounter.id} act={act} unsettled={live.unsettled.value} />
        )}
        {unpaid > 0 && (
          <div ref={hitList} class="stack">
            <WaitingHits view={view} encounter={encounter.id} act={act} />
          </div>
        )}
        <Approvals view={view} hits={encounter.hits} />
        {encounter.mode === "collective" && (
          <ClassCards view={view} encounter={encounter.id} picked={targets} onPick={toggle} />
        )}
        {groups.length > 0 && (
          <ul class="rows">
            {groups.map((members) => (
              <EnemyRow
                key={members[0].id}
                members={members}
                isActing={showsAsActing(encounter.turns, members)}
                count={members.filter(({ id }) => targets.includes(id)).length}
                onPick={pick}
              />
            ))}
          </ul>
        )}
      </section>
      <div class="within-reach stack tight">
        {runsMonsters && unpaid > 0 && <HitsOutOfSight list={hitList} count={unpaid} />}
        {targets.length > 0 && (
          <div class="damage-controls row">
            <IconButton icon="close" label="Clear targets" onClick={() => onTapped([])} />
            <Button
              big
              class="grow"
              variant="damage"
              icon="sword"
              onClick={() => onOpenKeypad({ type: "damage", targets, source })}
            >
              Hit {targets.length} {targets.length === 1 ? "target" : "targets"}
            </Button>
          </div>
        )}
      </div>
    </>
  );
}

/**
 * Lists the hits that wait for the GM's approval, so that a player who sees no bar move doesn't enter the hit
 * again.
 */
function Approvals({ view, hits }: { view: View; hits: readonly string[] }): JSX.Element {
  return (
    <>
      {hits.map((id) => {
        const hit = view.hits[id];
        return (
          hit?.waiting_for === "approval" && (
            <Notice key={id}>
              <b>
                {hit.text ?? hit.amount} damage on {names(view, hit.targets)}
              </b>{" "}
              waits for the GM.
            </Notice>
          )
        );
      })}
    </>
  );
}

/** Tells the monster player that hits are waiting, while the page is scrolled away from them. */
function HitsOutOfSight(props: { list: RefObject<HTMLElement | null>; count: number }): JSX.Element | null {
  const { list, count } = props;
  const isInSight = useIsInSight(list);
  if (isInSight) return null;
  return (
    <Button
      variant="primary"
      icon="sword"
      onClick={() => list.current?.firstElementChild?.scrollIntoView({ block: "center" })}
    >
      {count === 1 ? "A hit is waiting. Show it" : `${count} hits are waiting. Show them`}
    </Button>
  );
}
