/** One enemy to tap, or one squad. */
import type { HorrorView } from "@hitpool/sdk";
import type { JSX } from "preact";
import { CounterChips } from "../live/counters";
import { groupName, standingIn, statusesAmong } from "../live/squads";
import { Defenses } from "../live/stats";
import type { WithId } from "../live/table";
import { Vitals } from "../live/vitals";
import { Chip, Icon, IconButton, memo } from "../ui";

interface EnemyRowProps {
  /** A squad's members, or one enemy alone. */
  members: readonly [WithId<HorrorView>, ...WithId<HorrorView>[]];
  isActing: boolean;
  /** How many of them are picked. */
  count: number;
  /** Picks `picked` in place of whichever of `among` are picked now. */
  onPick: (picked: readonly string[], among: readonly string[]) => void;
}

export const EnemyRow = memo(({ members, isActing, count, onPick }: EnemyRowProps): JSX.Element => {
  const [first] = members;
  const ids = members.map(({ id }) => id);
  const standing = standingIn(members);
  const pick = (many: number) => onPick((standing[0] ? standing : ids).slice(0, many), ids);
  const name = groupName(first);
  const squad = first.squad ? { standing: standing.length, size: members.length } : undefined;
  return (
    <li aria-current={isActing}>
      <button type="button" class="creature row" aria-pressed={count > 0} onClick={() => pick(count ? 0 : 1)}>
        <span class="tick">{count > 0 && <Icon name="check" />}</span>
        <Vitals of={squad ? asOneCreature(members) : first} turn={isActing} squad={squad}>
          {members.every((one) => "hidden" in one && one.hidden) && <Chip icon="hidden">Hidden</Chip>}
          <Defenses of={first} />
          <CounterChips counters={first.counters} />
        </Vitals>
      </button>
      {count > 0 && standing.length > 1 && (
        <div class="squad-count row">
          <span class="grow small">How many does it hit?</span>
          <IconButton
            repeatable
            icon="minus"
            label={`Hit one fewer of ${name}`}
            disabled={count < 2}
            onClick={() => pick(count - 1)}
          />
          <b role="status">{count}</b>
          <IconButton
            repeatable
            icon="plus"
            label={`Hit one more of ${name}`}
            disabled={count >= standing.length}
            onClick={() => pick(count + 1)}
          />
        </div>
      )}
    </li>
  );
});

/** A squad with its pool, where the table may know that, and every status that a standing member bears. */
function asOneCreature(members: EnemyRowProps["members"]): HorrorView {
  const speaker = members.find(({ life }) => life === "up") ?? members[0];
  const total = (key: "hp" | "max_hp") =>
    speaker[key] === undefined ? undefined : members.reduce((sum, member) => sum + (member[key] ?? 0), 0);
  return {
    ...speaker,
    name: groupName(speaker),
    hp: total("hp"),
    max_hp: total("max_hp"),
    temp_hp: undefined,
    statuses: statusesAmong(members),
  };
}
