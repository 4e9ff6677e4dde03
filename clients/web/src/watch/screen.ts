/** Nobody touches a display, so it must fit its screen without scrolling, and keep that screen awake. */
import { claimsToSpace, leaveOutOverflow } from "./overflow";

/** Type sizes, as shares of the geometric mean of the screen's sides (1,440 px on a full-HD TV). */
const LARGEST = { tv: 1 / 30, overlay: 1 / 56 };
const SMALLEST_PX = 11;
const SHRINK = 0.94;
/** Whole names are worth smaller type down to this share of the largest, which still reads across a room. */
const SMALLEST_FOR_WHOLE_NAMES = 0.6;

/** What `measurementsOf` gave when the board was last fitted. */
let fitted: string | undefined;

/** Fitting lays out every tile at many sizes, so it is left out after a change that has moved nothing. */
export function fitToScreen(board: HTMLElement, kind: keyof typeof LARGEST): void {
  if (measurementsOf(board) === fitted) return;
  board.classList.remove("whole-names");
  board.style.fontSize = `${SMALLEST_PX}px`;
  const mayGrow = leaveOutOverflow(board);
  if (mayGrow) chooseTypeSize(board, kind);
  fitted = measurementsOf(board);
}

function measurementsOf(board: HTMLElement): string {
  const boxes = [board, ...board.querySelectorAll<HTMLElement>(":scope > *, section, .tile")];
  const sizes = boxes.map((box) => `${box.offsetWidth}x${box.offsetHeight}`);
  return [innerWidth, innerHeight, hasCutName(board), claimsToSpace(board), ...sizes].join();
}

function hasCutName(board: HTMLElement): boolean {
  return [...board.querySelectorAll(".name > .truncate")].some((name) => name.scrollWidth > name.clientWidth);
}

/** Gives `board` the largest type at which all of it fits. Long names wrap if there is room, and else are cut. */
function chooseTypeSize(board: HTMLElement, kind: keyof typeof LARGEST): void {
  const largest = Math.sqrt(innerWidth * innerHeight) * LARGEST[kind];
  const size = shrinkToFit(board, largest, SMALLEST_PX);
  if (!hasCutName(board)) return;

  board.classList.add("whole-names");
  shrinkToFit(board, size, Math.max(largest * SMALLEST_FOR_WHOLE_NAMES, SMALLEST_PX));
  if (board.offsetHeight <= innerHeight) return;
  board.classList.remove("whole-names");
  board.style.fontSize = `${size}px`;
}

/** Everything on the board is sized in em. Returns the size that it ends with. */
function shrinkToFit(board: HTMLElement, from: number, smallest: number): number {
  let size = Math.max(from, SMALLEST_PX);
  board.style.fontSize = `${size}px`;
  while (size > smallest && board.offsetHeight > innerHeight) {
    size = Math.max(size * SHRINK, smallest);
    board.style.fontSize = `${size}px`;
  }
  return size;
}

export const CAN_KEEP_AWAKE = "wakeLock" in navigator;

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
