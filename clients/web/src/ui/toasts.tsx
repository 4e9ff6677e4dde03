/**
 * Messages that disappear by themselves. They have a strip of the screen that is always kept free, so they
 * neither cover a control nor move one. It is drawn by the topmost dialog, which covers the rest of the page.
 */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Button, IconButton } from "./button";
import type { Tone } from "./classes";
import { untilUserGoesOn } from "./complaints";
import type { IconName } from "./icon";
import { Notice } from "./states";

const TOAST_MS = 5_000;
const ERROR_TOAST_MS = 12_000;
/** A refusal may quote a whole line of the log, and then stays for long enough to be read. */
const READING_MS_PER_CHARACTER = 100;
/** The newest is shown. An earlier one returns after it, if its own time is not up and it is no error. */
const MOST_TOASTS = 3;

export interface ToastAction {
  label: string;
  run: () => unknown;
  /** While this holds, the toast is not shown. It may read signals. */
  isDone?: () => boolean;
}

interface Toast {
  text: string;
  tone?: Tone;
  icon?: IconName;
  action?: ToastAction;
  ms?: number;
}

const toasts = signal<readonly Toast[]>([]);

/** The open dialogs' ids, bottom first. */
export const layers = signal<readonly string[]>([]);

function dismiss(gone: Toast): void {
  toasts.value = toasts.peek().filter((other) => other !== gone);
}

/** Shows a message, and returns a function that takes it away early. */
export function toast(text: string, options: Omit<Toast, "text"> = {}): () => void {
  const added = { text, ...options };
  const kept = toasts.peek().filter((other) => other.text !== text && other.tone !== "damage");
  const withdraw = () => dismiss(added);
  toasts.value = [...kept, added].slice(-MOST_TOASTS);
  setTimeout(withdraw, added.ms ?? TOAST_MS);
  if (added.tone === "damage") untilUserGoesOn(withdraw);
  return withdraw;
}

export function toastError(error: unknown): void {
  const text = error instanceof Error ? error.message : String(error);
  toast(text, { tone: "damage", ms: Math.max(ERROR_TOAST_MS, text.length * READING_MS_PER_CHARACTER) });
}

export function Toasts({ layer }: { layer?: string }): JSX.Element {
  const standing = toasts.value.filter(({ action }) => !action?.isDone?.());
  const shown = layers.value.at(-1) === layer ? standing.slice(-1) : [];
  return (
    <div class={layer ? "toasts" : "toasts page-toasts"} aria-live="polite">
      {shown.map((one) => (
        <Notice
          key={one.text}
          tone={one.tone ?? "info"}
          icon={one.icon}
          action={
            <>
              {one.action && (
                <Button
                  onClick={() => {
                    dismiss(one);
                    one.action?.run();
                  }}
                >
                  {one.action.label}
                </Button>
              )}
              <IconButton icon="close" label="Dismiss" onClick={() => dismiss(one)} />
            </>
          }
        >
          {one.text}
        </Notice>
      ))}
    </div>
  );
}
