/** A screen that nobody touches: it must not need scrolling, and should not go to sleep. */

/** Type sizes, as shares of the geometric mean of the screen's sides (1,440 px on a full-HD TV). */
const LARGEST = { tv: 1 / 30, overlay: 1 / 56 };
const SMALLEST_PX = 11;
const SHRINK = 0.94;

/** Gives `board` the largest type at which all of it fits. Everything on it is sized in em. */
export function fitToScreen(board: HTMLElement, kind: keyof typeof LARGEST): void {
  let size = Math.sqrt(innerWidth * innerHeight) * LARGEST[kind];
  do {
    board.style.fontSize = `${Math.max(size, SMALLEST_PX)}px`;
    size *= SHRINK;
  } while (size > SMALLEST_PX * SHRINK && board.offsetHeight > innerHeight);
}

/** Browsers offer this on https and localhost only, and let go whenever the page is hidden. */
export function keepAwake(): void {
  const hold = () => {
    // A refusal, as on a low battery, leaves the device's own sleep setting in charge.
    if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => undefined);
  };
  document.addEventListener("visibilitychange", hold);
  hold();
}
