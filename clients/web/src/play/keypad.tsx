/** The keypad for an amount. What is typed is kept until it is sent, apart for each action and its targets. */
import type { Command, HitpoolError, View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useLive } from "../live";
import { amountIn, isUnfinished } from "../live/amount";
import { creatures, names } from "../live/table";
import { Button, Dialog, Form, HpText, Notice, Segmented, useKept } from "../ui";
import { AmountKeys } from "./keys";
import { actAndToast } from "./last-action";

interface Entry {
  text: string;
  scale: number;
}

export interface KeypadAction {
  type: "damage" | "heal" | "set_temp_hp";
  targets: string[];
  /** The Hunter who deals it. */
  source?: string | undefined;
  /** Set when the keypad opens again because the server could not read the amount. */
  refused?: Entry & { why: string };
}

const MOST_NAMES_IN_TITLE = 2;
const SCALES = [
  [0.5, "Half"],
  [1, "Full"],
  [2, "Double"],
] as const;
const SCALE_NOTES: Record<number, string> = { 0.5: ", halved", 2: ", doubled" };

function toCommand({ type, targets, source }: KeypadAction, typed: string, scale: number): Command {
  const amount = amountIn(typed);
  if (type === "set_temp_hp") return { type, creature: targets[0] as string, temp_hp: Number(typed) };
  if (type === "heal") return { type, targets, amount };
  const scales = scale === 1 ? undefined : Object.fromEntries(targets.map((id) => [id, scale]));
  return { type, targets, amount, source, scale: scales };
}

interface KeypadProps {
  view: View;
  action: KeypadAction;
  onSent: () => void;
  onClose: () => void;
  /** Says whether it opened again, which it doesn't while something else is open. */
  onReopen: (action: KeypadAction) => boolean;
}

export function Keypad({ view, action, onSent, onClose, onReopen }: KeypadProps): JSX.Element {
  const live = useLive();
  const { refused } = action;
  const [entry, setEntry, forgetEntry] = useKept<Entry | undefined>(
    `keypad:${action.type}:${[...action.targets].sort()}`,
    undefined,
  );
  const { text, scale } = entry ?? refused ?? { text: "", scale: 1 };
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
    damage: [
      `Damage ${whom}`,
      `${only?.kind === "hunter" ? "Take" : "Deal"} ${typed} damage${SCALE_NOTES[scale] ?? ""}`,
    ],
    heal: [`Heal ${whom}`, `Heal ${typed}`],
    set_temp_hp: [`Temporary HP for ${whom}`, `Set to ${typed || "…"}`],
  }[action.type] as [string, string];

  const send = () => {
    if (!ready) return;
    const reopen = ({ code, message }: HitpoolError) =>
      code === "invalid" && onReopen({ ...action, refused: { text, scale, why: message } });
    void actAndToast(live, toCommand(action, typed, scale), reopen);
    forgetEntry();
    onSent();
    onClose();
  };

  return (
    <Dialog title={title} onClose={onClose}>
      <Form class="keypad stack" onSubmit={send}>
        {live.status.value !== "live" && (
          <Notice tone="damage">Offline. It will be sent on reconnecting.</Notice>
        )}
        <AmountKeys
          label="Amount"
          error={text === refused?.text ? refused.why : undefined}
          placeholder={dice ? "7 or 2d6+3" : undefined}
          takes={dice ? "number or dice" : "number"}
          text={text}
          onText={(changed) => setEntry({ text: changed, scale })}
        >
          {only && only.kind !== "monster" && <HpText of={only} />}
        </AmountKeys>
        {harm && targets.every(({ kind }) => kind !== "monster") && (
          <Segmented<number>
            label="Resistance"
            hideLabel
            options={SCALES}
            value={scale}
            onValue={(chosen) => setEntry({ text, scale: chosen })}
          />
        )}
        <Button type="submit" big variant={harm ? "damage" : "heal"} disabled={!ready}>
          {verb}
        </Button>
      </Form>
    </Dialog>
  );
}
