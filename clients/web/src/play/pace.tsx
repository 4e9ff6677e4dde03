/** A player's own initiative: rolled here, or typed in from real dice. */
import type { Command, HunterView } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { capitalised, signed, useGame, useLive } from "../live";
import { buzz } from "../live/buzz";
import type { WithId } from "../live/table";
import { isLed } from "../live/turns";
import { Button, Field, Form, IconButton, type ShowError, useKept } from "../ui";
import { actAndToast } from "./last-action";

/** Asks for it as a fight starts. A table that keeps no turn order can put it away. */
export function PaceRequest(props: { hunter: WithId<HunterView>; onDecline: () => void }): JSX.Element {
  const { words } = useGame();
  useEffect(buzz, []);
  return (
    <section class="pace-request" aria-label="Your place in the turn order">
      <div class="row">
        <b class="grow" role="status">
          Your {words.initiative}, please
        </b>
        <IconButton icon="close" label="Not in this fight" onClick={props.onDecline} />
      </div>
      <Pace hunter={props.hunter} />
    </section>
  );
}

export function Pace({ hunter, onSent }: { hunter: WithId<HunterView>; onSent?: () => void }): JSX.Element {
  const live = useLive();
  const { words, pace_dice } = useGame();
  const [typed, setTyped, forgetTyped] = useKept(`pace:${hunter.id}`, "");
  // The page and the sheet both have this form, so each has to know what the other has sent.
  const isSending = live.unsettled.value.some(
    (command) =>
      (command.type === "set_pace" && command.creature === hunter.id) ||
      (command.type === "roll_pace" && command.targets?.includes(hunter.id)),
  );
  const willRoll = !typed && pace_dice !== undefined;
  const roll = { type: "roll_pace" as const, targets: [hunter.id] };
  const send = async (command: Command, showError?: ShowError) => {
    if (!(await actAndToast(live, command, showError))) return;
    forgetTyped();
    onSent?.();
  };
  const submit = (showError: ShowError) =>
    send(willRoll ? roll : { type: "set_pace", creature: hunter.id, pace: Number(typed) }, showError);
  // The sheet may be open as the combat begins.
  if (isLed(live.view.value, hunter.id)) return <p>The tabletop sets your {words.initiative}.</p>;
  return (
    <Form class="stack tight" onSubmit={submit}>
      <div class="row end">
        <Field
          class="grow"
          name="pace"
          label={`${capitalised(words.initiative)} for ${hunter.name}`}
          type="number"
          placeholder={pace_dice && "Type it, or roll"}
          required={!pace_dice}
          value={typed}
          onValue={setTyped}
        />
        <Button type="submit" variant="primary" icon={willRoll ? "dice" : "check"} disabled={isSending}>
          {isSending ? "Sending…" : `${willRoll ? "Roll" : "Set"} ${words.initiative}`}
        </Button>
      </div>
      {typed && pace_dice && !!hunter.pace_bonus && (
        <Button icon="dice" disabled={isSending} onClick={() => send({ ...roll, roll: Number(typed) })}>
          {typed} is my {pace_dice}: add {signed(hunter.pace_bonus)}
        </Button>
      )}
    </Form>
  );
}
