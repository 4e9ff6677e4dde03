/** Where the GM is in the console. It belongs to this tab; the room's state is the server's. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";

export const screen = signal<"fight" | "encounters">("fight");

/** The encounter that is open in the builder. */
export const encounterInBuilder = signal<string | undefined>(undefined);

/** The open dialog. It reads the room for itself, so it stays current. */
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
