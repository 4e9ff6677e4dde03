/** Keeps a row of a long list from being redrawn when only another row has changed. */

import { computed, type ReadonlySignal } from "@preact/signals";
import { Component, type ComponentChildren, type ComponentClass, h } from "preact";
import { useCallback, useMemo, useRef } from "preact/hooks";

/**
 * Compares arrays and plain objects by their contents. Whatever an update leaves alone keeps its identity, so
 * this seldom has far to look.
 */
export function areEqual(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((item, index) => areEqual(item, other[index]));
  if (!isPlainObject(one) || !isPlainObject(other)) return false;
  for (const key in one) if (!areEqual(one[key], other[key])) return false;
  for (const key in other) if (!(key in one)) return false;
  return true;
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return value?.constructor === Object;
}

/**
 * The component is redrawn only when its props differ in content, or a signal that it reads changes. So it must
 * not read the whole view, and a function among its props should come from `useHandler`.
 */
export function memo<Props extends object>(draw: (props: Props) => ComponentChildren): ComponentClass<Props> {
  return class extends Component<Props> {
    override shouldComponentUpdate(next: Props): boolean {
      return !areEqual(this.props, next);
    }

    override render(): ComponentChildren {
      return h(draw, this.props);
    }
  };
}

/** One function for as long as the component lives, which calls the `handle` of its latest drawing. */
export function useHandler<Args extends unknown[]>(handle: (...args: Args) => void): (...args: Args) => void {
  const latest = useRef(handle);
  latest.current = handle;
  return useCallback((...args) => latest.current(...args), []);
}

/** Like `computed`, but a result that equals the last one in content is no change. */
export function computedByContent<Value>(compute: () => Value): ReadonlySignal<Value> {
  let last: Value;
  return computed(() => {
    const next = compute();
    if (!areEqual(last, next)) last = next;
    return last;
  });
}

/**
 * Reads signals so that the component is redrawn only when the result changes. `inputs` are the props that
 * `select` uses.
 */
export function useSelected<Value>(select: () => Value, inputs: readonly unknown[]): Value {
  return useMemo(() => computedByContent(select), inputs).value;
}
