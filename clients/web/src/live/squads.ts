/** Enemies as the table thinks of them: a squad is one thing, however many are in it. */
import type { HorrorView, StatusView, View } from "@hitpool/sdk";
import { horrors, type WithId } from "./table";
import { stemOf } from "./words";

type Group<Member> = [Member, ...Member[]];

/** Each squad's members together, in the place of its first, and any other creature alone. */
export function groupedBySquad<Member extends { id: string; squad?: string | undefined }>(
  creatures: readonly Member[],
): Group<Member>[] {
  const groups = new Map<string, Group<Member>>();
  for (const creature of creatures) {
    const key = creature.squad ?? creature.id;
    const group = groups.get(key);
    if (group) group.push(creature);
    else groups.set(key, [creature]);
  }
  return [...groups.values()];
}

export function enemyGroups(view: View): Group<WithId<HorrorView>>[] {
  return groupedBySquad(horrors(view));
}

/** Every status that a standing member bears, once. */
export function statusesAmong(members: readonly HorrorView[]): StatusView[] {
  const borne = members.flatMap(({ life, statuses = [] }) => (life === "up" ? statuses : []));
  return [...new Map(borne.map((status) => [status.name, status])).values()];
}

/** "Kobold" for a squad's "Kobold 1". Any other creature keeps its name. */
export function groupName({ name, squad }: { name: string; squad?: string | undefined }): string {
  return squad ? stemOf(name) : name;
}

/** Those that stand, the last numbered first, which is the order that they fall in. */
export function standingIn(members: readonly WithId<HorrorView>[]): string[] {
  return members
    .filter(({ life }) => life === "up")
    .map(({ id }) => id)
    .reverse();
}

/**
 * Somebody who picks from a squad means that many of it, and not those very members. So any that has fallen
 * since gives way to one that stands, for as long as there is one.
 */
export function aimedAtStanding(view: View, picked: readonly string[]): string[] {
  if (picked.length === 0) return [];
  let aimed = [...picked];
  for (const members of enemyGroups(view).filter(([first]) => first.squad)) {
    const standing = standingIn(members);
    const isMember = (id: string) => members.some((member) => member.id === id);
    if (standing.length === 0) continue;
    const count = picked.filter(isMember).length;
    aimed = [...aimed.filter((id) => !isMember(id)), ...standing.slice(0, count)];
  }
  return aimed;
}
