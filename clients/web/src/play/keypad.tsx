/**
 * The keypad for an amount. What is typed is kept in this component, so no update from the server disturbs
 * it.
 */
import type { Command, View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useLive } from "../live";
import { creatures, names } from "../live/table";
import { Button, Dialog, Field, Form, HpText, Notice, Segmented } from "../ui";
import { actAndToast } from "./log";

export interface KeypadAction {
  type: "damage" | "heal" | "set_temp_hp";
  targets: string[];
  /** The Hunter who deals it. */
  source?: string | undefined;
  onSent?: () => void;
}

const AMOUNT_CHARACTERS = 100;
const MOST_NAMES_IN_TITLE = 2;
/** Enough to keep a half-typed "2d" from being sent. The server is the judge of the rest. */
const COMPLETE = /^(\d*d)?\d+([+-](\d*d)?\d+)*$/i;
const WHOLE_NUMBER = /^\d+$/;
const DICE_KEYS = ["d", "+", "-"];
const KEYS = ["1", "2", "3", "⌫", "4", "5", "6", "d", "7", "8", "9", "+", "0", "-"];
const KEY_LABELS: Record<string, string> = { "⌫": "Backspace", d: "d, for dice", "+": "Plus", "-": "Minus" };
const SCALES = [
  [0.5, "Half"],
  [1, "Full"],
  [2, "Double"],
] as const;

function toCommand({ type, targets, source }: KeypadAction, typed: string, scale: number): Command {
  const amount = WHOLE_NUMBER.test(typed) ? Number(typed) : typed;
  if (type === "set_temp_hp") return { type, creature: targets[0] as string, temp_hp: Number(typed) };
  if (type === "heal") return { type, targets, amount };
  const scales = scale === 1 ? undefined : Object.fromEntries(targets.map((id) => [id, scale]));
  return { type, targets, amount, source, scale: scales };
}

export function Keypad({
  view,
  action,
  onClose,
}: {
  view: View;
  action: KeypadAction;
  onClose: () => void;
}): JSX.Element {
  const live = useLive();
  const [text, setText] = useState("");
  const [scale, setScale] = useState<number>(1);
  const typed = text.replace(/\s/g, "");
  const dice = action.type !== "set_temp_hp";
  const ready = (dice ? COMPLETE : WHOLE_NUMBER).test(typed);
  const targets = creatures(view, action.targets);
  const [only] = targets.length === 1 ? targets : [];
  const harm = action.type === "damage";
  const whom =
    action.targets.length > MOST_NAMES_IN_TITLE
      ? `${action.targets.length} targets`
      : names(view, action.targets);

  const [title, verb] = {
    damage: [`Damage ${whom}`, `${only?.kind === "hunter" ? "Take" : "Deal"} ${typed} damage`],
    heal: [`Heal ${whom}`, `Heal ${typed}`],
    set_temp_hp: [`Temporary HP for ${whom}`, `Set to ${typed || "…"}`],
  }[action.type] as [string, string];

  const press = (key: string) =>
    setText((before) => (key === "⌫" ? before.slice(0, -1) : (before + key).slice(0, AMOUNT_CHARACTERS)));
  const send = () => {
    if (!ready) return;
    void actAndToast(live, toCommand(action, typed, scale));
    action.onSent?.();
    onClose();
  };

  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={send}>
        {live.status.value !== "live" && (
          <Notice tone="damage">Offline. It will be sent on reconnecting.</Notice>
        )}
        <div class="row">
          <Field
            class="amount grow"
            label="Amount"
            hideLabel
            placeholder={dice ? "7 or 2d6+3" : undefined}
            inputmode="none"
            maxLength={AMOUNT_CHARACTERS}
            autofocus
            value={text}
            onValue={setText}
          />
          {only && only.kind !== "monster" && <HpText of={only} />}
        </div>
        <div class="keys">
          {KEYS.map((key) => (
            <Button
              key={key}
              big
              class={key === "0" ? "zero" : key in KEY_LABELS ? "sign" : undefined}
              aria-label={KEY_LABELS[key]}
              disabled={!dice && DICE_KEYS.includes(key)}
              // The field keeps the focus, so a real keyboard's Enter still sends.
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => press(key)}
            >
              {key.replace("-", "−")}
            </Button>
          ))}
        </div>
        {harm && targets.every(({ kind }) => kind !== "monster") && (
          <Segmented<number> label="Resistance" hideLabel options={SCALES} value={scale} onValue={setScale} />
        )}
        <Button type="submit" big variant={harm ? "damage" : "heal"} disabled={!ready}>
          {verb}
        </Button>
      </Form>
    </Dialog>
  );
}
