/**
 * New lines arrive at the top of the log, and push the others down. While the pointer is on a line's button,
 * the log scrolls by as much, so that a click lands on the line that was aimed at.
 */

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A finger leaves the button between two taps, so the line is held for a moment after the pointer has gone. */
const RELEASE_MS = 700;

interface Held {
  line: HTMLElement;
  offsetTop: number;
  /** Whether the newest line was in sight, and so should be again afterwards. */
  wasAtTop: boolean;
}

/** `scroller` must be positioned, and have one child. */
export function useSteadyLine(scroller: RefObject<HTMLElement | null>): void {
  const held = useRef<Held | undefined>(undefined);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return;
    let releasing: number | undefined;
    const release = (): void => {
      if (held.current?.wasAtTop) box.scrollTop = 0;
      held.current = undefined;
      box.style.removeProperty("--least-height");
      box.style.removeProperty("overflow-anchor");
    };
    const releaseSoon = (): void => {
      clearTimeout(releasing);
      releasing = window.setTimeout(release, RELEASE_MS);
    };
    const point = ({ target }: PointerEvent): void => {
      const line = (target as Element).closest(".log-actions")?.closest("li");
      if (!line) return;
      clearTimeout(releasing);
      held.current = {
        line,
        offsetTop: line.offsetTop,
        wasAtTop: held.current?.wasAtTop ?? box.scrollTop === 0,
      };
      // The browser's own anchoring would move the log a second time.
      box.style.setProperty("overflow-anchor", "none");
    };
    const stayHere = (): void => {
      if (held.current) held.current.wasAtTop = false;
    };
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    box.addEventListener("pointermove", point, options);
    box.addEventListener("pointerdown", point, options);
    box.addEventListener("pointerleave", releaseSoon, options);
    box.addEventListener("wheel", stayHere, options);
    box.addEventListener("touchmove", stayHere, options);
    // A GM who has gone back to the keys wants to see new lines, wherever the mouse was left.
    addEventListener("keydown", release, { ...options, capture: true });
    return () => {
      listening.abort();
      clearTimeout(releasing);
    };
  }, [scroller]);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || !held.current?.line.isConnected) return;
    const { line, offsetTop } = held.current;
    if (line.offsetTop === offsetTop) return;
    const scrollTop = box.scrollTop + line.offsetTop - offsetTop;
    // A short log has to grow before it can scroll that far.
    box.style.setProperty("--least-height", `${scrollTop + box.clientHeight}px`);
    box.scrollTop = scrollTop;
    held.current.offsetTop = line.offsetTop;
  });
}
