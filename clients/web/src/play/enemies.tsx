/** The enemies in sight. Tap one or several, then deal the damage. */
import type { View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useLive } from "../live";
import { creatures, fight, horrors, names } from "../live/table";
import { Vitals } from "../live/vitals";
import { Button, classes, Icon, IconButton, Notice } from "../ui";
import { ClassCards, PoolCounters, WaitingHits } from "../ui/collective";
import { HitsOutOfSight } from "./hits-out-of-sight";
import type { KeypadAction } from "./keypad";

interface EnemiesProps {
  view: View;
  /** The Hunter to name as the dealer of the damage. */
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
  const encounter = fight(view);
  if (!encounter)
    return <p class="no-fight muted">No fight is running. Enemies appear here when the GM starts one.</p>;

  const act = runsMonsters ? live.act : undefined;
  const current = encounter.turns?.current;
  const targets = creatures(view, tapped)
    .filter((creature) => !(creature.kind === "monster" && creature.sacrificed))
    .map(({ id }) => id);
  const toggle = (id: string) =>
    onTapped(targets.includes(id) ? targets.filter((other) => other !== id) : [...targets, id]);
  const unpaid = encounter.hits.filter((id) => view.hits[id]?.waiting_for === "payment").length;
  const listed = horrors(view);

  return (
    <>
      <section class={classes("stack", !act && "read-only")} aria-label="Enemies">
        <div class="row">
          <h2 class="eyebrow grow">{encounter.name}</h2>
          <span class="muted small">
            {encounter.creatures.length ? "Tap to target" : "Nothing in sight yet"}
          </span>
        </div>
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
        {listed.length > 0 && (
          <ul class="rows">
            {listed.map((horror) => (
              <li key={horror.id} aria-current={horror.id === current}>
                <button
                  type="button"
                  class="creature row"
                  aria-pressed={targets.includes(horror.id)}
                  onClick={() => toggle(horror.id)}
                >
                  <span class="tick">{targets.includes(horror.id) && <Icon name="check" />}</span>
                  <Vitals of={horror} turn={horror.id === current} />
                </button>
              </li>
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
                {hit.amount} damage on {names(view, hit.targets)}
              </b>{" "}
              waits for the GM.
            </Notice>
          )
        );
      })}
    </>
  );
}
