/** A small whole number. The buttons reach below zero, which an iPhone's number pad cannot. */
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { IconButton } from "../ui";

interface StepperProps {
  label: string;
  value: string;
  onValue: (value: string) => void;
  min?: number;
}

export function Stepper({ label, value, onValue, min }: StepperProps): JSX.Element {
  const id = useId();
  const step = (by: number) => onValue(String(Math.max(Number(value) + by, min ?? Number.NEGATIVE_INFINITY)));
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="stepper row">
        <IconButton icon="minus" label={`Lower ${label}`} onClick={() => step(-1)} />
        <input
          id={id}
          class="input"
          type="number"
          inputmode="numeric"
          min={min}
          required
          value={value}
          onInput={(event) => onValue(event.currentTarget.value)}
        />
        <IconButton icon="plus" label={`Raise ${label}`} onClick={() => step(1)} />
      </div>
    </div>
  );
}
