/** One creature in the fight: a button that picks it as a target, and under that its counters. */

import type { CounterView } from "@hitpool/sdk";
import type { JSX } from "preact";
import { capitalised, useGame, useLive } from "../../live";
import { CounterChips, Counters } from "../../live/counters";
import { Defenses, defenseText, TileStats } from "../../live/stats";
import { Change, LifeChip } from "../../live/vitals";
import { Chip, HpBar, HpText, Icon, memo, Name, StatusChips, statusTitle } from "../../ui";
import { type Creature, isDown, isHidden } from "../room";
import { hasFallen } from "./fallen";
import { ScaleBadge, TargetButton } from "./target-button";
import { useScale } from "./targeting";
import "./tile.css";

interface TileProps {
  creature: Creature;
  /** What is typed in Find matches it. */
  found: boolean;
  hasTurn: boolean;
  isFighting: boolean;
}

export const Tile = memo(({ creature, found, hasTurn, isFighting }: TileProps): JSX.Element => {
  const { view } = useLive();
  const { id } = creature;
  const scale = useScale(id);
  const health = creature.kind === "monster" ? undefined : creature;
  const isActing = hasTurn && !hasFallen(creature);
  const isOfUse = ({ for_rests }: CounterView): boolean => !(isFighting && for_rests);
  return (
    <div class="creature">
      <TargetButton class="tile" creature={creature} found={found} hasTurn={isActing}>
        <TileHeading name={creature.name} notes={creature.notes} hasTurn={isActing} scale={scale} />
        <span class="tile-line tile-chips" title={creature.statuses?.map(statusTitle).join(", ")}>
          {health && (
            <span class="tile-hp">
              <HpText of={health} />{" "}
              <Change hp={(health.true_hp ?? health.hp ?? 0) + (health.temp_hp ?? 0)} />
            </span>
          )}
          {health ? <LifeChip of={health} /> : isDown(creature) && <Chip icon="skull">Sacrificed</Chip>}
          <StatBlockChips creature={creature} />
          <StatusChips statuses={creature.statuses} nameOf={(other) => view.value?.creatures[other]?.name} />
          <CounterChips counters={countersWhere(creature, ({ while_dying }) => !!while_dying)} />
          <span class="counters-in-brief">
            <CounterChips
              counters={countersWhere(creature, (each) => isWorthAChip(each, creature) && isOfUse(each))}
            />
          </span>
        </span>
        {health && <HpBar of={health} />}
      </TargetButton>
      <Counters
        creature={id}
        counters={countersWhere(creature, (each) => !each.while_dying && isOfUse(each))}
      />
    </div>
  );
});

function countersWhere(
  { counters = {} }: Creature,
  test: (counter: CounterView) => boolean,
): Record<string, CounterView> {
  return Object.fromEntries(Object.entries(counters).filter(([, counter]) => test(counter)));
}

/** Where tiles are small, a counter that has not begun to count up is left out, and so is an enemy's full one. */
function isWorthAChip({ value, max, while_dying }: CounterView, { kind }: Creature): boolean {
  if (while_dying) return false;
  return max === undefined ? value > 0 : kind === "hunter" || value < max;
}

export function TileHeading(props: {
  name: string;
  notes: string | undefined;
  hasTurn: boolean;
  /** Undefined unless it is picked. */
  scale: number | undefined;
}): JSX.Element {
  const { notes, scale } = props;
  return (
    <span class="tile-line">
      <Name>{props.name}</Name>
      {notes && (
        <span class="muted small" title={notes}>
          <Icon name="edit" />
          <span class="sr-only">has notes</span>
        </span>
      )}
      <span class="grow" />
      {props.hasTurn && (
        <span class="tile-badge tone-accent" title="Their turn">
          <Icon name="play" />
        </span>
      )}
      {scale === 1 && (
        <span class="tile-badge tone-info">
          <Icon name="check" />
        </span>
      )}
      {scale !== undefined && scale !== 1 && <ScaleBadge scale={scale} />}
    </span>
  );
}

/** What the creature is, as against what has happened to it. */
export function StatBlockChips({ creature }: { creature: Creature }): JSX.Element {
  const rank = creature.kind === "horror" && creature.role !== "group" && creature.role;
  return (
    <>
      {isHidden(creature) && <Chip icon="hidden">Hidden</Chip>}
      {rank && <Chip tone="accent">{capitalised(rank)}</Chip>}
      {creature.kind === "hunter" && creature.ally && <Chip tone="heal">Ally</Chip>}
      <span class="tile-stats">
        <TileStats of={creature} />
      </span>
      <MarkedDefenses creature={creature} />
    </>
  );
}

/** An eye marks each defence of an enemy's that the party knows. */
export function MarkedDefenses({ creature }: { creature: Creature }): JSX.Element {
  const game = useGame();
  const discovered = (creature.kind === "horror" && creature.known_defenses) || [];
  return (
    <>
      {creature.defenses?.map((defense) => {
        const key = `${defense.kind} ${defense.to}`;
        const isKnown = creature.kind !== "hunter" && (defense.public || discovered.includes(key));
        const text = defenseText(defense, game);
        return (
          <span key={key} class="tile-defense" title={isKnown ? `${text}. The party knows this.` : text}>
            {isKnown && <Icon name="eye" />}
            <Defenses of={{ defenses: [defense] }} />
            {isKnown && <span class="sr-only">, which the party knows</span>}
          </span>
        );
      })}
    </>
  );
}
