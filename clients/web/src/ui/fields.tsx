/** Labelled inputs. The caller holds each value as typed, so an update never disturbs typing. */

import type { ComponentChildren, ComponentProps, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { Button } from "./button";
import { classes } from "./classes";
import { FieldError, useFieldError } from "./form";

/** The protocol's limit on a name, in characters. */
export const NAME_LENGTH = 80;

interface Labelled<Value> {
  label: string;
  value: Value;
  onValue: (value: Value) => void;
  /** The command's field that it fills. A `Form` shows an error about that field beside it. */
  name?: string | undefined;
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
  const error = useFieldError(props.name);
  const control = {
    ...rest,
    id,
    class: "input",
    "aria-invalid": error ? true : undefined,
    "aria-describedby": classes(error && `${id}-error`, hint && `${id}-hint`) || undefined,
    onInput: (event: { currentTarget: { value: string } }) => onValue(event.currentTarget.value),
  };
  const frame = (input: JSX.Element): JSX.Element => (
    <div class={classes("field", extra)}>
      <label for={id} class={classes(hideLabel && "sr-only")}>
        {label}
      </label>
      {input}
      <FieldError name={props.name} id={`${id}-error`} />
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

/**
 * The browser shows a choice as soon as it is made. Redrawing after each one puts the caller's value back,
 * should the caller not take the choice.
 */
function useChoose<Value>(onValue: (value: Value) => void): (value: Value) => void {
  const [, setChoices] = useState(0);
  return (value) => {
    onValue(value);
    setChoices((count) => count + 1);
  };
}

export function Select<Value extends string>({
  options,
  onValue,
  ...props
}: Labelled<Value> & { options: Options<Value> }): JSX.Element {
  const choose = useChoose(onValue);
  const { control, frame } = useField({ ...props, onValue: (text: string) => choose(text as Value) });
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
  const group = useId();
  const choose = useChoose(props.onValue);
  return (
    <fieldset class={props.class}>
      <legend class={props.hideLabel ? "sr-only" : "legend"}>{props.label}</legend>
      <div class="segments">
        {props.options.map(([value, label]) => (
          <label key={value} class={classes(value === props.value && "chosen")}>
            <input
              type="radio"
              name={group}
              data-name={value === props.value ? props.name : undefined}
              checked={value === props.value}
              onChange={() => choose(value)}
            />
            {label}
          </label>
        ))}
      </div>
      <FieldError name={props.name} />
      {props.hint && <p class="muted small">{props.hint}</p>}
    </fieldset>
  );
}

/**
 * A Segmented for a choice that reveals something: it applies only when its button is pressed, so that the
 * arrow keys can pass over an option. `hint` may be a function, to describe the option that is marked.
 */
export function ConfirmedChoice<Value extends string | number>({
  button = "Apply",
  hint,
  ...props
}: Omit<Labelled<Value>, "hint" | "onValue"> & {
  options: Options<Value>;
  onValue: (value: Value) => unknown;
  hint?: string | undefined | ((marked: Value) => ComponentChildren);
  button?: string;
}): JSX.Element {
  const [chosen, setChosen] = useState<Value>();
  const marked = chosen ?? props.value;
  const apply = async (): Promise<void> => {
    await props.onValue(marked);
    setChosen((latest) => (latest === marked ? undefined : latest));
  };
  return (
    <div class="stack tight">
      <Segmented
        {...props}
        hint={typeof hint === "function" ? hint(marked) : hint}
        value={marked}
        onValue={(value) => setChosen(value === props.value ? undefined : value)}
      />
      {marked !== props.value && (
        <Button variant="primary" onClick={apply}>
          {button}
        </Button>
      )}
    </div>
  );
}

export function Check({ label, name, value, onValue }: Labelled<boolean>): JSX.Element {
  const choose = useChoose(onValue);
  return (
    <>
      <label class="check">
        <input
          type="checkbox"
          name={name}
          checked={value}
          onChange={(event) => choose(event.currentTarget.checked)}
        />
        {label}
      </label>
      <FieldError name={name} />
    </>
  );
}
