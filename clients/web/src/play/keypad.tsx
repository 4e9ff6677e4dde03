/**
 * The keypad for an amount. What is typed is kept in this component, so no update from the server disturbs
 * it.
 */
import type { Command, View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useLive } from "../live";
import { amountIn, isUnfinished } from "../live/amount";
import { creatures, names } from "../live/table";
import { Button, Dialog, Form, HpText, Notice, Segmented } from "../ui";
import { AmountKeys } from "./keys";
import { actAndToast } from "./log";

export interface KeypadAction {
  type: "damage" | "heal" | "set_temp_hp";
  targets: string[];
  /** The Hunter who deals it. */
  source?: string | undefined;
  onSent?: () => void;
  /** What was entered before, when the keypad opens again because the server could not read it. */
  entered?: { text: string; scale: number };
}

const MOST_NAMES_IN_TITLE = 2;
const SCALES = [
  [0.5, "Half"],
  [1, "Full"],
  [2, "Double"],
] as const;

function toCommand({ type, targets, source }: KeypadAction, typed: string, scale: number): Command {
  const amount = amountIn(typed);
  if (type === "set_temp_hp") return { type, creature: targets[0] as string, temp_hp: Number(typed) };
  if (type === "heal") return { type, targets, amount };
  const scales = scale === 1 ? undefined : Object.fromEntries(targets.map((id) => [id, scale]));
  return { type, targets, amount, source, scale: scales };
}

export function Keypad({
  view,
  action,
  onClose,
  onReopen,
}: {
  view: View;
  action: KeypadAction;
  onClose: () => void;
  onReopen: (action: KeypadAction) => void;
}): JSX.Element {
  const live = useLive();
  const [text, setText] = useState(action.entered?.text ?? "");
  const [scale, setScale] = useState(action.entered?.scale ?? 1);
  const typed = text.trim();
  const dice = action.type !== "set_temp_hp";
  const ready = dice ? !isUnfinished(typed) : typeof amountIn(typed) === "number";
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

  const send = () => {
    if (!ready) return;
    void actAndToast(live, toCommand(action, typed, scale), ({ code }) => {
      if (code === "invalid") onReopen({ ...action, entered: { text, scale } });
    });
    action.onSent?.();
    onClose();
  };

  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={send}>
        {live.status.value !== "live" && (
          <Notice tone="damage">Offline. It will be sent on reconnecting.</Notice>
        )}
        <AmountKeys
          label="Amount"
          placeholder={dice ? "7 or 2d6+3" : undefined}
          takes={dice ? "number or dice" : "number"}
          text={text}
          onText={setText}
        >
          {only && only.kind !== "monster" && <HpText of={only} />}
        </AmountKeys>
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
