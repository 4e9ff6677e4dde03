/**
 * The keyboard's focus on the fight screen. On leaving a field, it returns to the creature that last had it.
 */

export const AMOUNT_ID = "amount";
export const FIND_ID = "find";

let lastTile: HTMLElement | undefined;
let movedByKeys = false;

function tiles(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("[data-creature]")];
}

export function rememberTile(tile: HTMLElement): void {
  // A click also comes through here, and then calls `forgetMoveByKeys`.
  if (tile !== lastTile) movedByKeys = true;
  lastTile = tile;
}

/** Whether the GM reached the focused creature with the keyboard, and has not clicked or pressed Esc since. */
export function focusWasMovedByKeys(): boolean {
  return movedByKeys;
}

export function forgetMoveByKeys(): void {
  movedByKeys = false;
}

export function focusedCreature(): string | undefined {
  return document.activeElement?.getAttribute("data-creature") ?? undefined;
}

export function focusAmount(): void {
  document.getElementById(AMOUNT_ID)?.focus();
}

export function focusFind(): void {
  document.getElementById(FIND_ID)?.focus();
}

export function focusPrompt(): void {
  document.querySelector<HTMLElement>(".prompts button:not(.btn-quiet), .seat-requests button")?.focus();
}

/** Leaves a field, so that letters are shortcuts again. */
export function focusRoster(): void {
  if (lastTile?.isConnected) lastTile.focus({ preventScroll: true });
  else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** Left and right follow reading order; up and down go to the nearest tile in that direction. */
export function moveFocus(arrow: string): void {
  movedByKeys = true;
  const all = tiles();
  const from = all.find((tile) => tile === document.activeElement);
  const step = arrow === "ArrowLeft" || arrow === "ArrowUp" ? -1 : 1;
  if (!from) (lastTile?.isConnected ? lastTile : all[0])?.focus();
  else if (arrow === "ArrowLeft" || arrow === "ArrowRight") all[all.indexOf(from) + step]?.focus();
  else nearest(from, all, step)?.focus();
}

function nearest(from: HTMLElement, all: HTMLElement[], step: number): HTMLElement | undefined {
  const origin = from.getBoundingClientRect();
  const [closest] = all
    .map((tile) => {
      const { top, left } = tile.getBoundingClientRect();
      return { tile, down: (top - origin.top) * step, across: Math.abs(left - origin.left) };
    })
    .filter(({ down }) => down > origin.height / 2)
    .sort((a, b) => a.down + a.across - (b.down + b.across));
  return closest?.tile;
}
