/** Leaves enemies off a board that is too tall even in the smallest type, and says how many. */

/** Shows as many enemies as fit at the present type size. Returns whether all who still fight are among them. */
export function leaveOutOverflow(board: HTMLElement): boolean {
  const note = board.querySelector<HTMLElement>(".not-shown");
  if (!note) return true;
  const tiles = enemyTiles(board);
  const acting = tiles.filter(isActing);
  const waiting = tiles.filter((tile) => !isActing(tile) && !isFallen(tile));
  const fighting = [...acting, ...waiting];

  const fitsWith = (shown: readonly HTMLElement[]): boolean => {
    showOnly(new Set(shown), tiles, note);
    return board.offsetHeight <= innerHeight;
  };
  if (fitsWith(tiles) || fitsWith(fighting)) return true;
  if (!fitsWith(fighting.slice(0, 1))) {
    // The party alone is too tall, so leaving out more enemies would gain nothing.
    showOnly(new Set(fighting), tiles, note);
    return true;
  }

  let [enough, tooMany] = [1, fighting.length];
  while (tooMany - enough > 1) {
    const count = Math.floor((enough + tooMany) / 2);
    if (fitsWith(fighting.slice(0, count))) enough = count;
    else tooMany = count;
  }
  showOnly(new Set(fighting.slice(0, enough)), tiles, note);
  return false;
}

/** While any tile is left out, a new turn or a fall can change which, though it changes no tile's size. */
export function claimsToSpace(board: HTMLElement): string {
  const tiles = enemyTiles(board);
  if (!tiles.some((tile) => tile.hidden)) return "";
  return tiles.map((tile) => `${isActing(tile)} ${isFallen(tile)}`).join();
}

function showOnly(shown: ReadonlySet<HTMLElement>, tiles: readonly HTMLElement[], note: HTMLElement): void {
  for (const tile of tiles) tile.hidden = !shown.has(tile);
  const leftOut = tiles.filter((tile) => tile.hidden);
  const fallen = leftOut.filter(isFallen).length;
  const others = leftOut.length - fallen;
  const counts = [others > 0 && `${others} more in the fight`, fallen > 0 && `${fallen} fallen`];
  note.textContent = counts.filter(Boolean).join(" · ");
}

function enemyTiles(board: HTMLElement): HTMLElement[] {
  return [...board.querySelectorAll<HTMLElement>(".enemy-tiles > .tile")];
}

function isActing(tile: HTMLElement): boolean {
  return tile.getAttribute("aria-current") === "true";
}

function isFallen(tile: HTMLElement): boolean {
  return tile.getAttribute("data-fallen") === "true";
}
