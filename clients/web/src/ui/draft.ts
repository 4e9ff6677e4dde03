/** A form's values: what is current, overlaid with what the user has changed. */

import { useEffect } from "preact/hooks";
import { useKept } from "./kept";

export interface Draft<Values> {
  values: Values;
  /** Only what differs from the current values, so that saving cannot overwrite what changed meanwhile. */
  edits: Partial<Values>;
  bind<Key extends keyof Values>(key: Key): { value: Values[Key]; onValue: (value: Values[Key]) => void };
  /** Forgets the edits to these fields, or to all if none is named. */
  reset(...keys: (keyof Values)[]): void;
}

function filtered<Values>(edits: Partial<Values>, keep: (key: keyof Values) => boolean): Partial<Values> {
  const entries = Object.entries(edits).filter(([key]) => keep(key as keyof Values));
  return Object.fromEntries(entries) as Partial<Values>;
}

export function differing<Values>(edits: Partial<Values>, current: Values): Partial<Values> {
  return filtered(edits, (key) => JSON.stringify(edits[key]) !== JSON.stringify(current[key]));
}

/** Untouched fields follow `current`, even as it changes. With a `key`, edits are kept as `useKept` keeps. */
export function useDraft<Values extends object>(current: Values, key?: string): Draft<Values> {
  const [typed, setTyped, forget] = useKept<Partial<Values>>(key, {});
  const edits = differing(typed, current);
  // An edit that the current value has caught up with is over. Kept, it would return at the next change.
  const caughtUp = Object.keys(edits).length < Object.keys(typed).length;
  useEffect(() => {
    if (caughtUp) setTyped((old) => differing(old, current));
  });
  const values = { ...current, ...edits };
  return {
    values,
    edits,
    bind: (field) => ({
      value: values[field],
      onValue: (value) => setTyped((old) => differing({ ...old, [field]: value }, current)),
    }),
    reset: (...fields) =>
      fields.length ? setTyped((old) => filtered(old, (field) => !fields.includes(field))) : forget(),
  };
}
