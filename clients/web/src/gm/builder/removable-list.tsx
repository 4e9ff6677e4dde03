/**
 * A list whose rows have a button that removes them. A removed row leaves a note of its own size until the
 * screen is left, so that the next row's button never slides under the pointer.
 */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Removed {
  id: string;
  /** Among the rows and notes that were shown. */
  index: number;
  height: number;
  note: string;
}

/** To be called by the row's button, as it asks for the removal. */
export type KeepPlace = (click: MouseEvent, note: string) => void;

export function RemovableList<Item extends { id: string }>(props: {
  items: readonly Item[];
  class: string;
  label?: string;
  /** Draws one `li`, keyed by the item's id. */
  children: (item: Item, keepPlace: KeepPlace) => JSX.Element;
}): JSX.Element | null {
  const [removed, setRemoved] = useState<readonly Removed[]>([]);
  const keepPlace =
    (id: string): KeepPlace =>
    (click, note) => {
      const row = (click.currentTarget as Element).closest("li") as HTMLElement;
      const index = [...(row.parentElement as Element).children].indexOf(row);
      const { height } = row.getBoundingClientRect();
      const others = removed.filter((other) => other.id !== id);
      setRemoved([...others, { id, index, height, note }].sort((a, b) => a.index - b.index));
    };
  const rows = props.items.map((item) => props.children(item, keepPlace(item.id)));
  for (const gone of removed) {
    if (props.items.some(({ id }) => id === gone.id)) continue;
    rows.splice(gone.index, 0, <RemovedRow key={`removed ${gone.id}`} {...gone} />);
  }
  if (rows.length === 0) return null;
  return (
    <ul class={props.class} aria-label={props.label}>
      {rows}
    </ul>
  );
}

function RemovedRow({ height, note }: Removed): JSX.Element {
  const row = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    // The focus went with the row's button. From here, Tab goes on from the same place.
    if (document.activeElement === document.body) row.current?.focus({ preventScroll: true });
  }, []);
  return (
    <li ref={row} class="removed-row muted small" style={{ height: `${height}px` }} tabIndex={-1}>
      <span class="truncate">{note}</span>
    </li>
  );
}
