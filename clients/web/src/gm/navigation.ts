/**
 * Which screen and dialog the console shows. This is kept in the tab alone, and is never sent to the server.
 */

import { signal } from "@preact/signals";
import type { JSX } from "preact";

export const screen = signal<"fight" | "encounters">("fight");

/** The encounter that is open in the builder. */
export const encounterInBuilder = signal<string | undefined>(undefined);

/** The open dialog. Its props are fixed when it opens, so it must call `useRoom` itself to stay current. */
export const dialog = signal<JSX.Element | undefined>(undefined);

export function openDialog(element: JSX.Element): void {
  dialog.value = element;
}

export function closeDialog(): void {
  dialog.value = undefined;
}

/** Closes the dialog once `work` gives an answer, unless another has been opened during the wait. */
export async function closeAfter(work: Promise<unknown>): Promise<void> {
  const open = dialog.peek();
  if ((await work) && dialog.peek() === open) closeDialog();
}

export function showFight(): void {
  screen.value = "fight";
}

/** Shows one encounter in the builder, or the list of them all. */
export function showEncounters(id?: string): void {
  encounterInBuilder.value = id;
  screen.value = "encounters";
}

const WIDE = matchMedia("(min-width: 1000px)");

/** Whether there is room for a panel beside the screen. Where there isn't, a panel opens as a dialog. */
export const wide = signal(WIDE.matches);
WIDE.addEventListener("change", () => {
  wide.value = WIDE.matches;
});

/** The title of the panel that is open beside the screen. */
export const sidePanel = signal<string | undefined>("Log");
