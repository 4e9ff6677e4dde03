/**
 * The keyboard's focus on the fight screen. On leaving a field, it returns to the creature that last had it,
 * unless the GM has since pressed Esc or picked targets in another way.
 */

export const AMOUNT_ID = "amount";
export const FIND_ID = "find";

/** Where the focus returns to. */
let lastTile: HTMLElement | undefined;
/** Where the arrows begin while no creature has the focus. */
let arrowsBeginAt: HTMLElement | undefined;
let movedByKeys = false;

function tiles(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("[data-creature]")];
}

/** The ids of those that have a tile, in reading order. The fallen that are folded away have none. */
export function creaturesShown(): string[] {
  return tiles().flatMap((tile) => tile.getAttribute("data-creature") ?? []);
}

export function rememberTile(tile: HTMLElement): void {
  // A click also comes through here, and then calls `forgetMoveByKeys`.
  if (tile !== lastTile) movedByKeys = true;
  lastTile = arrowsBeginAt = tile;
}

/** Whether the GM reached the focused creature with the keyboard, and has not clicked since. */
export function focusWasMovedByKeys(): boolean {
  return movedByKeys;
}

export function forgetMoveByKeys(): void {
  movedByKeys = false;
}

export function focusedCreature(): string | undefined {
  return document.activeElement?.getAttribute("data-creature") ?? undefined;
}

export function focusCreatureAsIfClicked(id: string | undefined): void {
  tiles()
    .find((tile) => tile.getAttribute("data-creature") === id)
    ?.focus({ preventScroll: true });
  forgetMoveByKeys();
}

export function focusAmount(): void {
  document.getElementById(AMOUNT_ID)?.focus();
}

export function focusFind(): void {
  document.getElementById(FIND_ID)?.focus();
}

/** Goes to the stat card's first dice, or else to the card itself. It says whether there was one in sight. */
export function focusCard(): boolean {
  const card = document.querySelector<HTMLElement>(".stat-card");
  if (!card?.offsetParent) return false;
  (card.querySelector<HTMLElement>(".feature-dice") ?? card).focus();
  return true;
}

/** Goes to the first answer of the first prompt, or of the prompt after the one that has the focus. */
export function focusNextPrompt(): void {
  const prompts = [...document.querySelectorAll(".prompts > *, .seat-requests > *")];
  const answerOf = (prompt: Element) => prompt.querySelector<HTMLElement>("button:not(.btn-quiet)");
  const answerable = prompts.filter(answerOf);
  const current = answerable.findIndex((prompt) => prompt.contains(document.activeElement));
  const next = answerable[(current + 1) % answerable.length];
  if (next) answerOf(next)?.focus();
}

/** The field for a real die, if the prompt that has the focus asks for one. */
export function dieFieldOfPrompt(): HTMLElement | undefined {
  return document.activeElement?.closest(".asked, .prompts form")?.querySelector("input") ?? undefined;
}

/** Leaves a field, so that letters are shortcuts again. */
export function focusRoster(): void {
  if (lastTile?.isConnected) lastTile.focus({ preventScroll: true });
  else focusNobody();
}

/** Leaves any field or creature, so that keys act on the picked targets and on nobody else. */
export function focusNobody(): void {
  lastTile = undefined;
  movedByKeys = false;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** Brings the first of these creatures into sight. The arrows then begin from it. */
export function scrollToFirst(creatures: readonly { id: string }[]): void {
  const first = tiles().find((tile) => creatures.some(({ id }) => id === tile.getAttribute("data-creature")));
  if (!first) return;
  first.scrollIntoView({ block: "nearest" });
  arrowsBeginAt = first;
}

/** Left and right follow reading order; up and down go to the nearest tile in that direction. */
export function moveFocus(arrow: string): void {
  movedByKeys = true;
  const all = tiles();
  const from = all.find((tile) => tile === document.activeElement);
  const step = arrow === "ArrowLeft" || arrow === "ArrowUp" ? -1 : 1;
  if (!from) (arrowsBeginAt?.isConnected ? arrowsBeginAt : all[0])?.focus();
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
