/** State that outlasts its component and a reload, so that nothing typed is lost. It belongs to one tab. */

import { type Signal, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";

export type Kept<Value> = [
  value: Value,
  set: (next: Value | ((old: Value) => Value)) => void,
  forget: () => void,
];

/** The value is wrapped, so that a kept `undefined` differs from nothing being kept. */
type Slot<Value> = Signal<{ value: Value } | undefined>;

const slots = new Map<string, Slot<unknown>>();

/** The page's address names the room. */
function storageKey(key: string): string {
  return `hitpool:kept:${location.pathname}:${key}`;
}

function stored(key: string): { value: unknown } | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey(key)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

function store(key: string, kept: { value: unknown } | undefined): void {
  try {
    if (kept) sessionStorage.setItem(storageKey(key), JSON.stringify(kept));
    else sessionStorage.removeItem(storageKey(key));
  } catch {
    // With storage blocked or full, the value lasts until the page is reloaded.
  }
}

function slotFor(key: string): Slot<unknown> {
  const slot = slots.get(key) ?? signal(stored(key));
  slots.set(key, slot);
  return slot;
}

/** Like `useState`, for values that JSON can hold. Without a key, it lasts only as long as the component. */
export function useKept<Value>(key: string | undefined, initial: Value): Kept<Value> {
  const slot = useMemo(() => (key === undefined ? signal(undefined) : slotFor(key)), [key]) as Slot<Value>;
  const write = (kept: { value: Value } | undefined): void => {
    slot.value = kept;
    if (key !== undefined) store(key, kept);
  };
  const read = (): Value => (slot.value ? slot.value.value : initial);
  return [
    read(),
    (next) => write({ value: next instanceof Function ? next(read()) : next }),
    () => write(undefined),
  ];
}
