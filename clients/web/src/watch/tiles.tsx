/** The tiles of the party and the enemies. Each shows what the table needs at a glance, and no more. */
import type { HorrorView, HunterView, TurnsView, View } from "@hitpool/sdk";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { CounterChips } from "../live/counters";
import { prompts } from "../live/prompts";
import { enemyGroups, groupName, statusesAmong } from "../live/squads";
import { Defenses } from "../live/stats";
import { party, type WithId } from "../live/table";
import { hasTurn, showsAsActing } from "../live/turns";
import { Vitals } from "../live/vitals";
import { Chip, memo, Name, StatusChips } from "../ui";

interface TilesProps {
  view: View;
  turns: TurnsView | undefined;
}

export function PartyTiles({ view, turns }: TilesProps): JSX.Element {
  return (
    <ul class="tiles">
      {party(view).map((hunter) => (
        <li key={hunter.id} class="tile" aria-current={hasTurn(turns, hunter.id)}>
          <Vitals of={hunter} turn={hasTurn(turns, hunter.id)}>
            <CounterChips counters={countersToShow(hunter)} />
            <Asked view={view} creature={hunter.id} />
          </Vitals>
        </li>
      ))}
    </ul>
  );
}

/** The table may know all of the party's counters, but most matter only to their own player. */
function countersToShow({ counters = {} }: HunterView): HunterView["counters"] {
  return Object.fromEntries(Object.entries(counters).filter(([, each]) => each.while_dying || each.public));
}

/** Tells the table whose phone it is waiting for. */
function Asked({ view, creature }: { view: View; creature: string }): JSX.Element | null {
  const [first, ...others] = prompts(view).filter((prompt) => prompt.creature === creature);
  if (!first) return null;
  return (
    <Chip tone="accent" icon="dice">
      <span class="sr-only">Asked: </span>
      {first.text}
      {others.length > 0 && ` +${others.length}`}
    </Chip>
  );
}

export function EnemyTiles({ view, turns }: TilesProps): JSX.Element | null {
  const groups = enemyGroups(view);
  if (groups.length === 0) return null;
  return (
    <>
      <ul class="tiles enemy-tiles">
        {groups.map((members) => (
          <EnemyTile
            key={members[0].squad ?? members[0].id}
            members={members}
            isActing={showsAsActing(turns, members)}
          />
        ))}
      </ul>
      {/* overflow.ts writes here how many tiles it has left out. */}
      <p class="not-shown" />
    </>
  );
}

interface EnemyTileProps {
  /** A squad's members, or one enemy alone. */
  members: readonly [WithId<HorrorView>, ...WithId<HorrorView>[]];
  isActing: boolean;
}

const EnemyTile = memo(({ members, isActing }: EnemyTileProps): JSX.Element => {
  const [first] = members;
  const isFallen = members.every(({ life }) => life !== "up" && life !== "dying");
  const known = (
    <>
      <KnownDefenses of={first} />
      <CounterChips counters={first.counters} />
    </>
  );
  return first.squad ? (
    <Squad name={groupName(first)} members={members} isActing={isActing} isFallen={isFallen}>
      {known}
    </Squad>
  ) : (
    <li class="tile" aria-current={isActing} data-fallen={isFallen}>
      <Vitals of={first} turn={isActing}>
        {known}
      </Vitals>
    </li>
  );
});

/** One that appears while the enemy is on show has just been discovered, and glows for a moment. */
function KnownDefenses({ of: { defenses = [] } }: { of: HorrorView }): JSX.Element {
  const keys = defenses.map(({ kind, to }) => `${kind} ${to}`);
  const [knownAtFirst] = useState(keys);
  return (
    <>
      {keys.map((key, index) => (
        <span key={key} class={knownAtFirst.includes(key) ? "defense" : "defense discovered"}>
          <Defenses of={{ defenses: defenses.slice(index, index + 1) }} />
        </span>
      ))}
    </>
  );
}

function Squad(props: {
  name: string;
  members: readonly WithId<HorrorView>[];
  isActing: boolean;
  isFallen: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const { name, members, isActing, isFallen, children } = props;
  const standing = members.filter(({ life }) => life === "up");
  const fallen = members.length - standing.length;
  return (
    <GroupTile name={name} standing={standing.length} isActing={isActing} isFallen={isFallen}>
      {fallen > 0 && (
        <Chip tone="damage" icon="skull">
          {fallen} fallen
        </Chip>
      )}
      <StatusChips statuses={statusesAmong(members)} />
      {children}
    </GroupTile>
  );
}

/** Many of one kind as a count, which stays readable where a tile each would not. Any children are chips. */
export function GroupTile(props: {
  name: string;
  standing: number;
  isActing: boolean;
  isFallen?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <li class="tile group" aria-current={props.isActing} data-fallen={props.isFallen}>
      <div class="grow">
        <b>
          <Name>{props.name}</Name>
        </b>
        <p class="chip-row">{props.children}</p>
      </div>
      <p class="headcount">
        <b>{props.standing}</b> <small>standing</small>
      </p>
    </li>
  );
}
