/** The keys that type an amount, and the field that shows it. */
import type { ComponentChildren, ComponentProps, JSX } from "preact";
import { withDie } from "../live/amount";
import { Button, Field } from "../ui";

const AMOUNT_CHARACTERS = 100;
const COMMON_DICE = ["d4", "d6", "d8", "d10", "d12", "d20"];
const DICE_KEYS = ["d", "+", "-"];
const KEYS = ["1", "2", "3", "⌫", "4", "5", "6", "d", "7", "8", "9", "+", "0", "-"];
const KEY_LABELS: Record<string, string> = { "⌫": "Backspace", d: "d, for dice", "+": "Plus", "-": "Minus" };

interface AmountKeysProps {
  label: string;
  placeholder: string | undefined;
  text: string;
  onText: (text: string) => void;
  /** With "dice", there is also a key for each common die. */
  takes: "number" | "number or dice" | "dice";
  /** Shown beside the field. */
  children?: ComponentChildren;
}

export function AmountKeys(props: AmountKeysProps): JSX.Element {
  const { text, takes } = props;
  const change = (changed: string) => props.onText(changed.slice(0, AMOUNT_CHARACTERS));
  return (
    <>
      <div class="row">
        <Field
          class="amount grow"
          label={props.label}
          hideLabel
          placeholder={props.placeholder}
          inputmode="none"
          maxLength={AMOUNT_CHARACTERS}
          autofocus
          value={text}
          onValue={change}
        />
        {props.children}
      </div>
      {takes === "dice" && (
        <div class="common-dice">
          {COMMON_DICE.map((die) => (
            <Key key={die} onClick={() => change(withDie(text, die))}>
              {die}
            </Key>
          ))}
        </div>
      )}
      <div class="keys">
        {KEYS.map((key) => (
          <Key
            key={key}
            big
            class={key === "0" ? "zero" : key in KEY_LABELS ? "sign" : undefined}
            aria-label={KEY_LABELS[key]}
            disabled={takes === "number" && DICE_KEYS.includes(key)}
            onClick={() => change(key === "⌫" ? text.slice(0, -1) : text + key)}
          >
            {key.replace("-", "−")}
          </Key>
        ))}
      </div>
    </>
  );
}

/** Pressing it leaves the focus in the field, so a real keyboard's Enter still sends. */
function Key(props: ComponentProps<typeof Button>): JSX.Element {
  return <Button {...props} onMouseDown={(event) => event.preventDefault()} />;
}
