/** What the console's forms share. */

import type { Reference } from "@hitpool/sdk";
import { signal } from "@preact/signals";
import type { ComponentChildren, ComponentProps, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLive } from "../live";
import { Dialog, Field, Form, NAME_LENGTH, toastError } from "../ui";
import { closeAfter, closeDialog } from "./navigation";

export interface Draft<Values> {
  values: Values;
  /** Only what the GM has touched, so that saving cannot overwrite what changed meanwhile. */
  edits: Partial<Values>;
  bind<Key extends keyof Values>(key: Key): { value: Values[Key]; onValue: (value: Values[Key]) => void };
  /** Forgets the edits to these fields. */
  reset(...keys: (keyof Values)[]): void;
}

/** Untouched fields follow `current`, even as it changes. */
export function useDraft<Values extends object>(current: Values): Draft<Values> {
  const [edits, setEdits] = useState<Partial<Values>>({});
  const values = { ...current, ...edits };
  return {
    values,
    edits,
    bind: (key) => ({
      value: values[key],
      onValue: (value) => setEdits((old) => ({ ...old, [key]: value })),
    }),
    reset: (...keys) =>
      setEdits(
        (old) =>
          Object.fromEntries(
            Object.entries(old).filter(([key]) => !keys.includes(key as keyof Values)),
          ) as Partial<Values>,
      ),
  };
}

/** Ignores a submit while the last one is unanswered, so that slow Wi-Fi cannot add everything twice. */
export function SingleSubmitForm({ onSubmit, ...rest }: ComponentProps<typeof Form>): JSX.Element {
  const waiting = useRef(false);
  const submit = async (): Promise<void> => {
    if (waiting.current) return;
    waiting.current = true;
    try {
      await onSubmit();
    } finally {
      waiting.current = false;
    }
  };
  return <Form {...rest} onSubmit={submit} />;
}

/** Closes once `onSubmit` gives an answer. After a refusal it stays, with all that was typed. */
export function FormDialog(props: {
  title: string;
  onSubmit: () => Promise<unknown>;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <Dialog title={props.title} onClose={closeDialog}>
      <SingleSubmitForm onSubmit={() => closeAfter(props.onSubmit())}>{props.children}</SingleSubmitForm>
    </Dialog>
  );
}

type FieldProps = ComponentProps<typeof Field>;

export function NameField(props: Omit<FieldProps, "label"> & { label?: string }): JSX.Element {
  return <Field label="Name" required maxLength={NAME_LENGTH} {...props} />;
}

export function NumberField(props: FieldProps): JSX.Element {
  return <Field type="number" onFocus={(event) => event.currentTarget.select()} {...props} />;
}

const reference = signal<Reference | undefined>(undefined);

/** The game's lists of levels and statuses, which the server keeps. */
export function useReference(): Reference | undefined {
  const { api, status } = useLive();
  const connected = status.value === "live";
  useEffect(() => {
    if (!connected || reference.peek()) return;
    api.request<Reference>("GET", "reference").then((lists) => {
      reference.value = lists;
    }, toastError);
  }, [api, connected]);
  return reference.value;
}
