/**
 * Which fallen enemies are folded away. One that falls keeps its place at first, because closing the gap would
 * move the next target of a run of hits. It folds at a pause in play, and never while the GM is aiming.
 */

import { computed } from "@preact/signals";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Creature, type Room, squadOf } from "../room";
import { amount, search, targetScales } from "./targeting";

/** Where no turns are taken, this long with nothing happening counts as a pause. */
const PAUSE_MS = 10_000;

const isPreparingAction = computed(() => targetScales.value.size > 0 || !!amount.value || !!search.value);

/** It is an enemy that is out of the fight. One that is dying still takes turns. */
export function hasFallen({ kind, life }: Creature): boolean {
  return kind !== "hunter" && life !== "up" && life !== "dying";
}

/** A squad's fallen stay on its card until all have fallen. */
export function fallenEnemies(present: readonly Creature[]): string[] {
  const squadsInPlay = new Set(present.filter((one) => !hasFallen(one)).flatMap((one) => squadOf(one) ?? []));
  return present.filter((one) => hasFallen(one) && !squadsInPlay.has(squadOf(one) ?? "")).map(({ id }) => id);
}

/** `isPointing` says that a mouse is over the creatures or the turn list. */
export function useFolded({ fight, present, live }: Room, isPointing: boolean): ReadonlySet<string> {
  const fallen = fallenEnemies(present);
  const turns = fight?.turns;
  const quietSpells = useQuietSpells(live.log.value.at(-1)?.id);
  const pause = turns?.round ? `${turns.round} ${turns.current}` : `${fight?.id} ${quietSpells}`;
  const isAiming = isPointing || isPreparingAction.value;

  const state = useRef({ pause, due: fallen, folded: fallen }).current;
  // One that has been healed must wait for a new pause if it falls again.
  const stillFallen = (ids: string[]): string[] => ids.filter((id) => fallen.includes(id));
  state.due = pause === state.pause ? stillFallen(state.due) : fallen;
  state.folded = isAiming ? stillFallen(state.folded) : state.due;
  state.pause = pause;
  // The same set as before spares the lists a redraw.
  return useMemo(() => new Set(state.folded), [state.folded.join()]);
}

/** Counts the times that the log has stood still for a while. */
function useQuietSpells(lastLine: string | undefined): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setCount((before) => before + 1), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [lastLine]);
  return count;
}
