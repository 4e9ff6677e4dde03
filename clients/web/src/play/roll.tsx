/** Rolls dice at nobody, for the table or for the GM alone. */
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLive } from "../live";
import { hasDice, isUnfinished } from "../live/amount";
import { type Roll, RollDetails } from "../live/roll";
import { Button, Check, Dialog, Form, Loading, toast } from "../ui";
import { AmountKeys } from "./keys";

export function RollDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const live = useLive();
  const [text, setText] = useState("");
  const [secret, setSecret] = useState(false);
  const [roll, setRoll] = useState<Roll | "waiting">();
  const isOpen = useRef(true);
  useEffect(
    () => () => {
      isOpen.current = false;
    },
    [],
  );
  const dice = text.trim();
  const ready = hasDice(dice) && !isUnfinished(dice);

  const send = async () => {
    if (!ready) return;
    setRoll("waiting");
    const answer = await live.act({ type: "roll_dice", dice, secret });
    if (isOpen.current) setRoll(answer && { dice, secret, result: answer.result });
    // The answer is the only place where a player can read their secret roll.
    else if (answer) toast(`You rolled ${answer.result.total} (${dice})`, { icon: "dice" });
  };
  const startOver = () => {
    setText("");
    setRoll(undefined);
  };

  return (
    <Dialog title="Roll dice" onClose={onClose}>
      {roll ? (
        <>
          <div class="rolled" aria-live="polite">
            {roll === "waiting" ? (
              <Loading>
                {live.status.value === "live" ? "Rolling…" : "Offline. It will be rolled on reconnecting."}
              </Loading>
            ) : (
              <>
                <b class="roll-total">{roll.result.total}</b>
                <RollDetails roll={roll} />
              </>
            )}
          </div>
          <div class="pair">
            <Button big disabled={roll === "waiting"} onClick={startOver}>
              Other dice
            </Button>
            <Button big disabled={roll === "waiting"} onClick={send}>
              Roll again
            </Button>
          </div>
          {/* It takes the place of the Roll button, so that a double tap doesn't roll twice. */}
          <p class="muted small roll-footnote">No HP changed. To deal damage, tap a target.</p>
        </>
      ) : (
        <Form onSubmit={send}>
          <AmountKeys label="Dice" placeholder="d20 or 2d6+3" takes="dice" text={text} onText={setText} />
          <Check label="Only the GM sees it" value={secret} onValue={setSecret} />
          <Button type="submit" big variant="primary" icon="dice" disabled={!ready}>
            <span class="truncate">Roll {dice}</span>
          </Button>
        </Form>
      )}
    </Dialog>
  );
}
