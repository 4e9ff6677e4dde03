/** What a page gives the SDK: a clock, storage and window events, each under the test's control. */
import { onTestFinished, vi } from "vitest";

export interface Clock {
  /** Lets the time pass, running each timer when it is due. */
  runFor(ms: number): Promise<void>;
  /** Skips the time, as a hidden tab or a sleeping phone does: timers that fell due run once, late. */
  skip(ms: number): void;
}

/** Time also goes on passing by itself, so that reconnecting needs no help. Call it before connecting. */
export function installClock(): Clock {
  vi.useFakeTimers({ shouldAdvanceTime: true, toFake: ["setTimeout", "clearTimeout", "Date"] });
  onTestFinished(() => void vi.useRealTimers());
  // Vitest has no method for this, but the library behind its timers does.
  const { clock } = setTimeout as unknown as { clock: { jump(ms: number): void } };
  return {
    runFor: async (ms) => void (await vi.advanceTimersByTimeAsync(ms)),
    skip: (ms) => clock.jump(ms),
  };
}

/** Gives a function that raises an event, such as `online`, on the window. Call it before connecting. */
export function installWindowEvents(): (type: string) => void {
  const window = new EventTarget();
  vi.stubGlobal("addEventListener", window.addEventListener.bind(window));
  vi.stubGlobal("removeEventListener", window.removeEventListener.bind(window));
  return (type) => window.dispatchEvent(new Event(type));
}

/** Stands in for `localStorage`. As there, the items are the object's own properties. */
export class MemoryStorage implements Storage {
  [key: string]: unknown;
  #full = false;

  get length(): number {
    return Object.keys(this).length;
  }

  key(index: number): string | null {
    return Object.keys(this)[index] ?? null;
  }

  getItem(key: string): string | null {
    return Object.hasOwn(this, key) ? String(this[key]) : null;
  }

  setItem(key: string, value: string): void {
    if (this.#full) throw new DOMException("The storage is full.", "QuotaExceededError");
    this[key] = value;
  }

  removeItem(key: string): void {
    delete this[key];
  }

  clear(): void {
    for (const key of Object.keys(this)) this.removeItem(key);
  }

  /** Makes every later `setItem` throw. */
  fill(): void {
    this.#full = true;
  }
}
