/** What the console's forms share. */

import type { Command } from "@hitpool/sdk";
import type { ComponentChildren, ComponentProps, JSX } from "preact";
import { useLive } from "../live";
import { Button, Dialog, Field, Form, NAME_LENGTH, type ShowError, useDraft } from "../ui";
import { closeAfter, closeDialog } from "./navigation";

/** Closes once `onSubmit` gives an answer. After a refusal it stays, with all that was typed. */
export function FormDialog(props: {
  title: string;
  onSubmit: (showError: ShowError) => Promise<unknown>;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <Dialog title={props.title} onClose={closeDialog}>
      <Form onSubmit={(showError) => closeAfter(props.onSubmit(showError))}>{props.children}</Form>
    </Dialog>
  );
}

export function RenameDialog(props: {
  title: string;
  name: string;
  /** What is typed is kept under this key until it is saved. */
  draftKey: string;
  command: (name: string) => Command;
}): JSX.Element {
  const { actAll } = useLive();
  const { edits, bind, reset } = useDraft({ name: props.name }, props.draftKey);
  const save = async (showError: ShowError): Promise<unknown> => {
    const answer = await actAll(edits.name === undefined ? [] : [props.command(edits.name)], showError);
    if (answer) reset();
    return answer;
  };
  return (
    <FormDialog title={props.title} onSubmit={save}>
      <NameField autofocus {...bind("name")} />
      <Button type="submit" variant="primary">
        Save
      </Button>
    </FormDialog>
  );
}

type FieldProps = ComponentProps<typeof Field>;

export function NameField(props: Omit<FieldProps, "label"> & { label?: string }): JSX.Element {
  return <Field label="Name" name="name" required maxLength={NAME_LENGTH} {...props} />;
}

export function NumberField(props: FieldProps): JSX.Element {
  return <Field type="number" onFocus={(event) => event.currentTarget.select()} {...props} />;
}
