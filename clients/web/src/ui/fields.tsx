/** Labelled inputs. The caller holds each value as typed, so an update never disturbs typing. */

import type { ComponentChildren, ComponentProps, JSX } from "preact";
import { useId } from "preact/hooks";
import { classes } from "./classes";

/** The protocol's limit on a name, in characters. */
export const NAME_LENGTH = 80;

interface Labelled<Value> {
  label: string;
  value: Value;
  onValue: (value: Value) => void;
  hint?: ComponentChildren;
  /** Keeps the label for screen readers alone. */
  hideLabel?: boolean;
  class?: string;
}

type Own<Tag extends "input" | "textarea"> = Labelled<string> &
  Omit<ComponentProps<Tag>, keyof Labelled<string> | "ref">;

type Options<Value> = readonly (readonly [value: Value, label: string])[];

/** Splits a field's props into the frame around its control and the control's own attributes. */
function useField<Props extends Labelled<string> & { id?: unknown }>(props: Props) {
  const { label, hint, hideLabel, onValue, class: extra, ...rest } = props;
  const fallback = useId();
  const id = typeof props.id === "string" ? props.id : fallback;
  const control = {
    ...rest,
    id,
    class: "input",
    "aria-describedby": hint ? `${id}-hint` : undefined,
    onInput: (event: { currentTarget: { value: string } }) => onValue(event.currentTarget.value),
  };
  const frame = (input: JSX.Element): JSX.Element => (
    <div class={classes("field", extra)}>
      <label for={id} class={classes(hideLabel && "sr-only")}>
        {label}
      </label>
      {input}
      {hint && (
        <span id={`${id}-hint`} class="muted small">
          {hint}
        </span>
      )}
    </div>
  );
  return { control, frame };
}

export function Field(props: Own<"input">): JSX.Element {
  const { control, frame } = useField(props);
  return frame(<input autocomplete="off" {...(control as ComponentProps<"input">)} />);
}

export function TextArea(props: Own<"textarea">): JSX.Element {
  const { control, frame } = useField(props);
  return frame(<textarea rows={3} {...control} />);
}

export function Select<Value extends string>({
  options,
  onValue,
  ...props
}: Labelled<Value> & { options: Options<Value> }): JSX.Element {
  const { control, frame } = useField({ ...props, onValue: (text: string) => onValue(text as Value) });
  return frame(
    <select {...control}>
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>,
  );
}

/** One choice among a few, all in sight. */
export function Segmented<Value extends string | number>(
  props: Labelled<Value> & { options: Options<Value> },
): JSX.Element {
  const name = useId();
  return (
    <fieldset class={props.class}>
      <legend class={props.hideLabel ? "sr-only" : "legend"}>{props.label}</legend>
      <div class="segments">
        {props.options.map(([value, label]) => (
          <label key={value} class={classes(value === props.value && "chosen")}>
            <input
              type="radio"
              name={name}
              checked={value === props.value}
              onChange={() => props.onValue(value)}
            />
            {label}
          </label>
        ))}
      </div>
      {props.hint && <p class="muted small">{props.hint}</p>}
    </fieldset>
  );
}

export function Check({ label, value, onValue }: Labelled<boolean>): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onValue(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** A form that stays on the page when it is submitted. */
export function Form({
  onSubmit,
  ...rest
}: Omit<ComponentProps<"form">, "onSubmit" | "ref"> & { onSubmit: () => unknown }): JSX.Element {
  return (
    <form
      class="stack"
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    />
  );
}
