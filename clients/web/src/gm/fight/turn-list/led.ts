/** A tabletop that leads the order would put back a change to the place of anybody in its combat. */

import { toast } from "../../../ui";
import type { Room } from "../../room";
import { type Leader, leaderOf } from "../../tabletops/following";
import { type Row, rowsIn } from "./rows";

/** Why this row's place can't be changed here, if it can't. */
export function whyFixed(room: Room, row: Row): string | undefined {
  return whyFixedBy(leaderOf(room), row);
}

/** The same, for a caller that asks about many rows, and has looked up the leader once. */
export function whyFixedBy(leader: Leader | undefined, { members }: Row): string | undefined {
  if (!leader || !members.some(({ id }) => leader.combatants.has(id))) return undefined;
  return `${leader.product} leads the order. Change it there.`;
}

/** For a key, which can't be greyed out as a button can. If the row is fixed, this says why and gives true. */
export function refuseIfFixed(room: Room, id: string | undefined): boolean {
  const row = rowsIn(room).find((each) => each.id === id);
  const reason = row && whyFixed(room, row);
  if (reason) toast(reason);
  return !!reason;
}

/** The mark for a row that the leading tabletop's own Next would skip. */
export function absenceNote(leader: Leader | undefined, row: Row): string | undefined {
  return leader && !row.isFallen && !whyFixedBy(leader, row) ? `Not in ${leader.product}` : undefined;
}
