/** A form that stays on the page, is sent once at a time, and shows a refusal beside the field at fault. */

import { type ComponentProps, createContext, type JSX } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { classes } from "./classes";
import { untilUserGoesOn } from "./complaints";
import { namesFor } from "./field-names";
import { Problem } from "./states";
import { FormWaiting, useWaiting } from "./waiting";

/** Gives false if the form has gone, so that the caller can show the error elsewhere. */
export type ShowError = (error: { message: string; field?: string | undefined }) => boolean;

interface Refusal {
  message: string;
  /** The name of the control that shows it. Without one, it goes at the form's foot. */
  name?: string | undefined;
}

const FormRefusal = createContext<Refusal | undefined>(undefined);

/** What the form around it has to say about the control of this name. */
export function useFieldError(name: unknown): string | undefined {
  const refusal = useContext(FormRefusal);
  return name && refusal?.name === name ? refusal?.message : undefined;
}

/** The place for a control's error. The shared fields have one; put one beside any other named control. */
export function FieldError({ name, id }: { name: string | undefined; id?: string }): JSX.Element | null {
  const message = useFieldError(name);
  if (!name) return null;
  return (
    <span id={id} class="field-error small" role="alert" data-error-for={name} hidden={!message}>
      {message}
    </span>
  );
}

function withAttribute(form: Element, attribute: string, value: string): HTMLElement | null {
  return form.querySelector(`[${attribute}="${CSS.escape(value)}"]`);
}

function controlCalled(form: Element, name: string): HTMLElement | null {
  return withAttribute(form, "name", name) ?? withAttribute(form, "data-name", name);
}

export function Form({
  onSubmit,
  children,
  ...rest
}: Omit<ComponentProps<"form">, "onSubmit" | "ref"> & {
  onSubmit: (showError: ShowError) => unknown;
}): JSX.Element {
  const element = useRef<HTMLFormElement>(null);
  const [refusal, setRefusal] = useState<Refusal>();
  const [waiting, run] = useWaiting();

  const showError: ShowError = ({ message, field }) => {
    const form = element.current;
    if (!form?.isConnected) return false;
    const name = namesFor(field).find((each) => controlCalled(form, each));
    if (name) controlCalled(form, name)?.focus();
    setRefusal({ message, name: name && withAttribute(form, "data-error-for", name) ? name : undefined });
    return true;
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    run(() => {
      setRefusal(undefined);
      return onSubmit(showError);
    });
  };

  const atFoot = refusal && !refusal.name;
  useEffect(() => {
    // What is wrong with a field stays so until that is changed. Anything else may be mended elsewhere.
    if (!atFoot) return;
    element.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
    untilUserGoesOn(() => setRefusal((now) => (now === refusal ? undefined : now)));
  }, [refusal]);
  return (
    <form
      {...rest}
      ref={element}
      class={classes(rest.class ?? "stack", atFoot && "form-refused")}
      onSubmit={submit}
      onInput={() => setRefusal(undefined)}
    >
      <FormWaiting.Provider value={waiting}>
        <FormRefusal.Provider value={refusal}>{children}</FormRefusal.Provider>
      </FormWaiting.Provider>
      {atFoot && <Problem>{refusal.message}</Problem>}
    </form>
  );
}
