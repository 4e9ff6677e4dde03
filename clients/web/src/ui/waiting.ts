/** A control that is waiting for its answer doesn't send again. */

import { createContext } from "preact";
import { useRef, useState } from "preact/hooks";

/** Whether the form around a button is waiting. */
export const FormWaiting = createContext(false);

/** `run` does nothing while a promise that earlier work returned is unsettled. */
export function useWaiting(): [waiting: boolean, run: (work: () => unknown) => void] {
  // The state redraws the control, but only the ref is up to date for a press that comes before the redraw.
  const [shown, setShown] = useState(false);
  const waiting = useRef(false);
  const set = (value: boolean): void => {
    waiting.current = value;
    setShown(value);
  };
  const run = (work: () => unknown): void => {
    if (waiting.current) return;
    const result = work();
    if (!(result instanceof Promise)) return;
    set(true);
    void result.finally(() => set(false));
  };
  return [shown, run];
}
