/** Nobody touches a display, so it must fit its screen without scrolling, and keep that screen awake. */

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

/**
 * Browsers offer a wake lock on https and localhost only, and release it whenever the page is hidden, so it
 * is requested again each time the page is shown.
 */
export function keepAwake(): void {
  const hold = () => {
    // A refusal, as on a low battery, leaves the device's own sleep setting in charge.
    if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => undefined);
  };
  document.addEventListener("visibilitychange", hold);
  hold();
}
