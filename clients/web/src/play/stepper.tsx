/** A small whole number. The buttons reach below zero, which an iPhone's number pad cannot. */
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { FieldError, IconButton } from "../ui";

interface StepperProps {
  /** The command's field that it fills. */
  name: string;
  label: string;
  value: string;
  onValue: (value: string) => void;
  min?: number;
}

export function Stepper({ name, label, value, onValue, min }: StepperProps): JSX.Element {
  const id = useId();
  const step = (by: number) => onValue(String(Math.max(Number(value) + by, min ?? Number.NEGATIVE_INFINITY)));
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="stepper row">
        <IconButton repeatable icon="minus" label={`Lower ${label}`} onClick={() => step(-1)} />
        <input
          id={id}
          name={name}
          aria-describedby={`${id}-error`}
          class="input"
          type="number"
          inputmode="numeric"
          min={min}
          required
          value={value}
          onInput={(event) => onValue(event.currentTarget.value)}
        />
        <IconButton repeatable icon="plus" label={`Raise ${label}`} onClick={() => step(1)} />
      </div>
      <FieldError name={name} id={`${id}-error`} />
    </div>
  );
}
