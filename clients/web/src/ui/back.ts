/**
 * The browser's Back closes a dialog or leaves a screen. Each one that is open has an entry in the tab's
 * history, which records its depth, and entries are added and removed until the two counts agree.
 */

import { useLayoutEffect, useRef } from "preact/hooks";

interface Layer {
  isDialog: boolean;
  close: () => void;
}

const layers = new Set<Layer>();
/** The depth of the history entry that the tab was last known to be on. */
let depth = 0;
/** Whether the page itself is going back, to remove the entries of what has closed. */
let removing = false;
/** Whether another page is loading. Going back now would cancel that. */
let leaving = false;

function depthOfEntry(): number {
  return history.state?.hitpoolDepth ?? 0;
}

function matchHistory(): void {
  // A frame shares its history with the page around it, such as Owlbear Rodeo, whose Back is not ours to take.
  if (removing || leaving || window !== window.top) return;
  depth = depthOfEntry();
  while (depth < layers.size) history.pushState({ hitpoolDepth: ++depth }, "");
  if (depth > layers.size) {
    removing = true;
    history.go(layers.size - depth);
  }
}

/** Waits for the page to be redrawn, so that a dialog that replaces another takes over its entry. */
function matchHistorySoon(): void {
  setTimeout(matchHistory);
}

function onPopState(): void {
  const steps = removing ? 0 : depth - depthOfEntry();
  removing = false;
  depth = depthOfEntry();
  const topFirst = [...layers].reverse().sort((a, b) => Number(b.isDialog) - Number(a.isDialog));
  for (const layer of topFirst.slice(0, Math.max(steps, 0))) layer.close();
  matchHistorySoon();
}

function stay(): void {
  leaving = false;
  matchHistorySoon();
}

export function followHistory(): void {
  addEventListener("popstate", onPopState);
  addEventListener("beforeunload", () => {
    leaving = true;
  });
  // This also removes the entries left by a reload with a dialog open.
  addEventListener("pageshow", stay);
  // A download looks like leaving, but the page stays, as the user's next press shows.
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => leaving && stay(), true);
}

/** While `active`, Back calls `onBack` instead of leaving the page. Dialogs go first, then the newest. */
export function useBack(active: boolean, onBack: () => void, isDialog = false): void {
  const latest = useRef(onBack);
  latest.current = onBack;
  useLayoutEffect(() => {
    if (!active) return;
    const layer = { isDialog, close: () => latest.current() };
    layers.add(layer);
    matchHistorySoon();
    return () => {
      layers.delete(layer);
      matchHistorySoon();
    };
  }, [active, isDialog]);
}
