/**
 * The import in progress. It lives outside the dialog and is kept in the tab, so that closing the dialog or
 * reloading the page loses none of it.
 */

import { randomId } from "@hitpool/sdk";
import { signal } from "@preact/signals";
import { roomId, storage, store } from "../../live";
import { readJson } from "../../live/seat-storage";
import type { ReadOptions } from "./columns";
import type { Choices } from "./picks";

/** A tab has about 5 MB for all that it keeps. A larger file must be chosen again after a reload. */
const MOST_BYTES_KEPT = 1_000_000;

const DRAFT_KEY = `hitpool:import:${roomId()}`;
const FILE_KEY = `${DRAFT_KEY}:file`;
const tab = storage("sessionStorage");

/** Enough of a file to know it when it is chosen again, or the pasted cells themselves. */
type Source = { name: string; size: number; lastModified: number } | { cells: string };

export interface Draft {
  /** What is in the box for pasted cells. */
  typed: string;
  source?: Source;
  /** False while the GM is choosing what to import. */
  previewing: boolean;
  readOptions: ReadOptions;
  /** By the options that the rows were read with, as JSON, because other options give other rows. */
  choices: Record<string, Choices>;
  /** The new encounter's name, once the GM has typed one. */
  name?: string;
  /** Every try is sent with this id, so that the server applies at most one of them. */
  id: string;
}

function emptyDraft(): Draft {
  return { typed: "", previewing: false, readOptions: { mapping: {} }, choices: {}, id: randomId() };
}

function keptFile(): Blob | undefined {
  const base64 = tab?.getItem(FILE_KEY);
  return base64 ? new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]) : undefined;
}

export const draft = signal<Draft>(readJson<Draft>(tab, DRAFT_KEY) ?? emptyDraft());

let file = keptFile();

export function changeDraft(change: Partial<Draft>): void {
  draft.value = { ...draft.peek(), ...change };
  // If the tab has no room for it, an older draft must not come back in its place.
  if (!store(tab, DRAFT_KEY, JSON.stringify(draft.peek()))) tab?.removeItem(DRAFT_KEY);
}

async function keepFile(chosen: Blob | undefined): Promise<void> {
  file = chosen;
  tab?.removeItem(FILE_KEY);
  if (!chosen || chosen.size > MOST_BYTES_KEPT) return;
  // A file that can't be read, such as a dropped folder, is reported by its preview.
  const bytes = await chosen.arrayBuffer().catch(() => undefined);
  if (!bytes || file !== chosen) return;
  store(tab, FILE_KEY, btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("")));
}

/** Goes on to the preview of a file or of cells. If they are the draft's own, its choices still stand. */
export function choose(chosen: File | string): void {
  const pasted = typeof chosen === "string";
  const source = pasted
    ? { cells: chosen }
    : { name: chosen.name, size: chosen.size, lastModified: chosen.lastModified };
  const before = draft.peek();
  if (JSON.stringify(source) !== JSON.stringify(before.source)) draft.value = emptyDraft();
  void keepFile(pasted ? undefined : chosen);
  changeDraft({ source, previewing: true, typed: pasted ? chosen : before.typed });
}

export function forgetDraft(): void {
  draft.value = emptyDraft();
  tab?.removeItem(DRAFT_KEY);
  void keepFile(undefined);
}

/** Undefined for pasted cells. */
export function fileName({ source }: Draft): string | undefined {
  return source && "name" in source ? source.name : undefined;
}

/** Undefined for a file that was too large to keep through a reload. */
export function contents({ source }: Draft): Blob | undefined {
  return source && "cells" in source ? new Blob([source.cells]) : file;
}
