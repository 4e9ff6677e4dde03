/** Modal dialogs on the browser's own element, which traps focus. On a phone they are bottom sheets. */

import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useBack } from "./back";
import { Button, IconButton } from "./button";
import { classes } from "./classes";
import { layers, Toasts } from "./toasts";

/** The backdrop and the dialog's own scrollbar both report the dialog as the target, so position decides. */
function onBackdrop({ target, currentTarget, clientX: x, clientY: y }: MouseEvent): boolean {
  const { left, right, top, bottom } = (currentTarget as Element).getBoundingClientRect();
  return target === currentTarget && (x < left || x > right || y < top || y > bottom);
}

/**
 * It is open for as long as it is rendered. Focus starts on the child that has `autofocus`. Back closes it, and
 * so does a click outside, unless something has been entered in it.
 */
export function Dialog(props: {
  title: string;
  onClose: () => void;
  wide?: boolean | undefined;
  children: ComponentChildren;
}): JSX.Element {
  const id = useId();
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // The box may hold text from last time. Typing should replace that, and not run on from it. A keypad's
    // box, which asks for no keyboard, is left alone, so that a half-entered number can be finished.
    const box = document.activeElement;
    if (box instanceof HTMLInputElement && box.inputMode !== "none") box.select();
    layers.value = [...layers.peek(), id];
    return () => {
      layers.value = layers.peek().filter((layer) => layer !== id);
      // Closing before removal is what returns focus to the control that opened it.
      dialog?.close();
    };
  }, [id]);
  useBack(true, props.onClose, true);

  const entered = useRef(false);
  const noteEntry = (): void => {
    entered.current = true;
  };
  // Selecting text may end outside the dialog, which is a click there too. So the press must begin outside.
  const pressedOutside = useRef(false);
  const notePress = (event: MouseEvent): void => {
    pressedOutside.current = onBackdrop(event);
    // A press outside that closes nothing leaves the focus where the typing is.
    if (pressedOutside.current) event.preventDefault();
  };
  const click = (event: MouseEvent): void => {
    // A keypad's keys and a stepper's buttons enter things without an input event.
    if ((event.target as Element).closest("[data-repeatable]")) noteEntry();
    if (pressedOutside.current && onBackdrop(event) && !entered.current) props.onClose();
  };
  return (
    <dialog
      ref={element}
      class={classes("dialog", props.wide && "dialog-wide")}
      aria-labelledby={id}
      onCancel={props.onClose}
      onInputCapture={noteEntry}
      onMouseDown={notePress}
      onClickCapture={click}
    >
      <header class="row">
        <h2 id={id} class="grow">
          {props.title}
        </h2>
        <IconButton icon="close" label="Close" onClick={props.onClose} />
      </header>
      <div class="dialog-body stack">{props.children}</div>
      <Toasts layer={id} />
    </dialog>
  );
}

interface Question {
  title: string;
  text: string;
  /** The verb on the button that agrees. */
  yes: string;
  no?: string;
  danger?: boolean;
}

const asked = signal<(Question & { answer: (agreed: boolean) => void }) | undefined>(undefined);

/** Asks before something that undo cannot take back. A newer question declines an open one. */
export function confirm(question: Question): Promise<boolean> {
  asked.peek()?.answer(false);
  return new Promise((resolve) => {
    const answer = (agreed: boolean): void => {
      asked.value = undefined;
      resolve(agreed);
    };
    asked.value = { ...question, answer };
  });
}

/** Where `toast` and `confirm` appear. Render it once on each page. */
export function Overlays(): JSX.Element {
  const question = asked.value;
  return (
    <>
      <Toasts />
      {question && (
        <Dialog key={question.title} title={question.title} onClose={() => question.answer(false)}>
          <p>{question.text}</p>
          <div class="row">
            <Button class="grow" autofocus onClick={() => question.answer(false)}>
              {question.no ?? "Cancel"}
            </Button>
            <Button
              class="grow"
              variant={question.danger ? "damage" : "primary"}
              onClick={() => question.answer(true)}
            >
              {question.yes}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
