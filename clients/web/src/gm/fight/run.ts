/** Picking a run of creatures with Shift. */

import { type Creature, isDown, squadOf } from "../room";
import { named } from "../words";
import { explain, pickAll, targetScales, togglePick } from "./targeting";

/** A hit on a squad's fallen would drain the pool of those who stand, and one on a sacrificed monster is refused. */
function spoilsAHit(creature: Creature): boolean {
  return isDown(creature) && (creature.kind === "monster" || !!squadOf(creature));
}

/** Picks from the creature that was picked last to this one. `shown` is all that are drawn, in their order. */
export function pickRunTo(id: string, shown: readonly Creature[]): void {
  const ids = shown.map((creature) => creature.id);
  const anchor = [...targetScales.value.keys()].filter((picked) => ids.includes(picked)).at(-1);
  if (!anchor) return void togglePick(id);
  const [from, to] = [ids.indexOf(anchor), ids.indexOf(id)];
  const run = shown.slice(Math.min(from, to), Math.max(from, to) + 1);
  const leftOut = run.filter((one) => spoilsAHit(one) && !targetScales.value.has(one.id));
  pickAll(run.filter((one) => !leftOut.includes(one)));
  if (leftOut.length > 0) explain(`Left out, as fallen: ${named(leftOut)}.`);
}
