/** Reads the table's view in the order that the server gave. */
import type { Creature, EncounterView, HorrorView, HunterView, View } from "@hitpool/sdk";

export type WithId<Entity> = Entity & { id: string };

const knownWithIds = new WeakMap<Creature, WithId<Creature>>();

/** Those of `ids` that exist. One that an update has left alone is the same object as before it. */
export function creatures<Each extends Creature>(
  view: { creatures: Record<string, Each> },
  ids: readonly string[],
): WithId<Each>[];
export function creatures(view: View, ids: readonly string[]): WithId<Creature>[];
export function creatures(view: Pick<View, "creatures">, ids: readonly string[]): WithId<Creature>[] {
  const found: WithId<Creature>[] = [];
  for (const id of ids) {
    const creature = view.creatures[id];
    if (creature) found.push(withId(creature, id));
  }
  return found;
}

function withId(creature: Creature, id: string): WithId<Creature> {
  const known = knownWithIds.get(creature);
  if (known?.id === id) return known;
  const made = { ...creature, id };
  knownWithIds.set(creature, made);
  return made;
}

export function party(view: View): WithId<HunterView>[] {
  return creatures(view, view.room.party).filter((creature) => creature.kind === "hunter");
}

/** Whether it is only a row of the turn list, such as a lair action, and so no target. */
export function isTurnRow(creature: Creature): boolean {
  return creature.kind === "horror" && !!creature.no_hp;
}

/** Whether the fight has anybody in sight who can be hit. */
export function hasEnemies(view: View): boolean {
  return !creatures(view, fight(view)?.creatures ?? []).every(isTurnRow);
}

/** The enemies that have HP of their own. */
export function horrors(view: View): WithId<HorrorView>[] {
  return creatures(view, fight(view)?.creatures ?? [])
    .filter((creature) => creature.kind === "horror")
    .filter(({ no_hp }) => !no_hp);
}

/** The running encounter. */
export function fight(view: View): WithId<EncounterView> | undefined {
  const id = view.room.encounter;
  const encounter = id === undefined ? undefined : view.encounters[id];
  return id && encounter ? { ...encounter, id } : undefined;
}

const MOST_NAMES = 8;

/** A long list is cut short, since the names of a horde would fill the screen. */
export function names(
  view: View,
  ids: readonly string[],
  noteOn?: (id: string) => string | undefined,
): string {
  const told = ids.length > MOST_NAMES ? ids.slice(0, MOST_NAMES - 1) : ids;
  const list = told.map(
    (id) => (view.creatures[id]?.name ?? "a creature that has gone") + (noteOn?.(id) ?? ""),
  );
  return list.join(", ") + (told === ids ? "" : ` and ${ids.length - told.length} more`);
}
