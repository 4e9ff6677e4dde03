/** Puts what the server says about the turns into words, and into the rows of a list. */
import type { Creature, HunterView, TurnsView, View } from "@hitpool/sdk";
import { creatures, fight, isTurnRow, party, type WithId } from "./table";
import { stemOf } from "./words";

/** One turn of the round. `Member` is a creature as the page's own view has it. */
export interface TurnRow<Member = Creature> {
  /** The id of the creature that holds the turn, which is what commands and `turns` know it by. */
  id: string;
  /** "Goblin" for a group or a squad of goblins. */
  name: string;
  /** All who take the turn, the holder first. */
  members: WithId<Member>[];
  /** How many of them have not fallen. */
  standing: number;
  pace: number | undefined;
  isCurrent: boolean;
  isNext: boolean;
  hasActed: boolean;
  isDelaying: boolean;
  /** It gets no more turns as things stand, so a list can fold it away. */
  isFallen: boolean;
  /** It is only a row of the list, such as a lair action. */
  hasNoHp: boolean;
}

/** The running fight's turns, in order. In a free order nobody is next until the GM says so. */
export function turnRows<Member extends Creature>(
  view: Omit<View, "creatures"> & { creatures: Record<string, Member> },
  isFree = false,
): TurnRow<Member>[] {
  const encounter = fight(view);
  const turns = encounter?.turns;
  if (!turns) return [];
  const enemies = creatures(view, encounter.creatures);
  const [coming, acted] = [new Set(turns.coming), new Set(turns.acted)];
  return creatures(view, turns.order).map((holder) => {
    const { id } = holder;
    const group = turns.groups?.[id];
    const members = group ? creatures(view, group) : withSquad(holder, enemies);
    const isCurrent = turns.current === id;
    return {
      id,
      name: group || squadOf(holder) ? sharedName(members) : holder.name,
      members,
      standing: members.filter(({ life }) => life === "up").length,
      pace: isFree ? undefined : turns.paces[id],
      isCurrent,
      isNext: !isFree && turns.coming?.[0] === id,
      hasActed: acted.has(id),
      isDelaying: !!turns.delayed?.includes(id),
      isFallen: !isCurrent && !coming.has(id),
      hasNoHp: isTurnRow(holder),
    };
  });
}

/** The row's name, with how many are left of a group or a squad, as in "Goblin ×3" or "Mage + Goblin ×2". */
export function rowTitle({ name, members, standing }: TurnRow): string {
  if (members.length === 1 || standing === 0) return name;
  const left = members.filter(({ life }) => life === "up").map((member) => stemOf(member.name));
  const kinds = [...new Set(left)];
  return kinds
    .map((kind) => {
      const count = left.filter((each) => each === kind).length;
      return count === 1 && kinds.length > 1 ? kind : `${kind} ×${count}`;
    })
    .join(" + ");
}

/** The row that acts, then the others that can as their turns will come. */
export function soonestFirst(rows: readonly TurnRow[], { current, coming = [] }: TurnsView): TurnRow[] {
  return rowsWithIds(rows, current ? [current, ...coming] : coming);
}

/** In the order of `ids`. */
export function rowsWithIds<Row extends TurnRow>(rows: readonly Row[], ids: readonly string[]): Row[] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.map((id) => byId.get(id)).filter((row) => row !== undefined);
}

function squadOf(creature: Creature): string | undefined {
  return creature.kind === "horror" ? creature.squad : undefined;
}

function withSquad<Member extends Creature>(holder: Member, enemies: readonly Member[]): Member[] {
  const squad = squadOf(holder);
  return squad ? enemies.filter((enemy) => squadOf(enemy) === squad) : [holder];
}

function sharedName(members: readonly Creature[]): string {
  return [...new Set(members.map(({ name }) => stemOf(name)))].join(" + ");
}

/** Whether the turn is this creature's, alone or with its group. A squad goes by its first member. */
export function hasTurn(turns: TurnsView | undefined, id: string): boolean {
  const current = turns?.current;
  return current !== undefined && (current === id || !!turns?.groups?.[current]?.includes(id));
}

/** Whether to mark the tile of these creatures as acting. A group's fallen are not, though the turn is theirs. */
export function showsAsActing(turns: TurnsView | undefined, tile: readonly WithId<Creature>[]): boolean {
  const isGroups = !!turns?.groups?.[turns.current ?? ""];
  return tile.some(({ id, life }) => hasTurn(turns, id) && (life === "up" || !isGroups));
}

/** The players' characters that the running fight has no initiative for. Ask only where the order is ranked. */
export function awaitingPace(view: View): WithId<HunterView>[] {
  const encounter = fight(view);
  if (!encounter) return [];
  return party(view).filter(
    ({ id, owner, life }) => owner && life !== "dead" && encounter.turns?.paces[id] === undefined,
  );
}

/** Whether a tabletop's combat sets this character's initiative, and would put back a roll. */
export function isLed(view: View | undefined, id: string): boolean {
  return !!(view && fight(view)?.turns?.led?.includes(id));
}

/**
 * What to show beside a creature in the turn order, unless the turn is theirs or they are simply waiting.
 * In a free order nobody is next until the GM says so.
 */
export function turnNote(
  { coming, acted, delayed }: TurnsView,
  id: string,
  isFree = false,
): string | undefined {
  const isNext = !isFree && coming?.[0] === id;
  if (delayed?.includes(id)) return isNext ? "Delaying, next" : "Delaying";
  if (isNext) return "Next";
  return acted?.includes(id) ? "Acted" : undefined;
}

/** Those who are delaying and can still act, in the order that they would. */
export function delayers({ coming = [], delayed = [] }: TurnsView): string[] {
  return coming.filter((id) => delayed.includes(id));
}
