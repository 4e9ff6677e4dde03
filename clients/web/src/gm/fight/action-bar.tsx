/**
 * Pick targets, type an amount, Enter. With no target, dice are rolled at nobody. The bar is the same height
 * whatever it holds, so that picking a target never covers or moves the creatures.
 */

import type { JSX } from "preact";
import { Button, classes, Field, Form, IconButton } from "../../ui";
import { useRoom } from "../room";
import { submitAmount, undoAndSayWhat } from "./actions";
import { AMOUNT_ID } from "./focus";
import { useKeptAmount } from "./kept-amount";
import { usePastedAmount } from "./paste";
import { amount, isRollAtNobody, problem, targetsIn } from "./targeting";
import { TargetsRow } from "./targets";

export function ActionBar(): JSX.Element {
  const room = useRoom();
  const { lastAction } = room.live;
  usePastedAmount(room);
  return (
    <section class="action-bar" aria-label="Damage and healing">
      <TargetsRow />
      <div class="row amount-row">
        <AmountForm />
        <Message />
        <IconButton
          icon="undo"
          label="Undo the last action"
          title={lastAction.value && `Undo: ${lastAction.value.text}`}
          disabled={!lastAction.value}
          onClick={() => undoAndSayWhat(room)}
        />
      </div>
    </section>
  );
}

function AmountForm(): JSX.Element {
  const room = useRoom();
  const restored = useKeptAmount();
  return (
    <Form class="damage-controls row" onSubmit={() => submitAmount(room, false)}>
      <Field
        id={AMOUNT_ID}
        class={classes("grow", problem.value?.field === AMOUNT_ID && "at-fault")}
        label="Amount"
        hideLabel
        placeholder="7 or 2d6+3"
        autocapitalize="off"
        value={amount.value}
        onValue={(text) => {
          amount.value = text;
          problem.value = undefined;
        }}
        onFocus={(event) => {
          // The GM may not have noticed a 7 from before the reload, and typing 5 must not make it 75.
          if (amount.value === restored) event.currentTarget.select();
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || !event.shiftKey) return;
          event.preventDefault();
          submitAmount(room, true);
        }}
      />
      <AmountButtons />
    </Form>
  );
}

function AmountButtons(): JSX.Element {
  const room = useRoom();
  const withShift = { title: "Shift+Enter", onClick: () => submitAmount(room, true) };
  return isRollAtNobody(room) ? (
    <>
      <Button type="submit" class="roll-button" icon="dice" title="Enter">
        Roll openly
      </Button>
      <Button class="roll-button" icon="hidden" {...withShift}>
        Roll secretly
      </Button>
    </>
  ) : (
    <>
      <Button type="submit" variant="damage" icon="sword" title="Enter">
        Damage
      </Button>
      <Button variant="heal" icon="heart" {...withShift}>
        Heal
      </Button>
    </>
  );
}

/** What is wrong, or else the one target's notes, or else what Undo would take back. */
function Message(): JSX.Element {
  const room = useRoom();
  const [target, ...others] = targetsIn(room);
  const notes = others.length === 0 && target?.notes;
  const last = room.live.lastAction.value;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: long notes scroll, and hold nothing else to focus
    <div class="bar-message grow small" aria-live="polite" tabIndex={0}>
      {problem.value ? (
        <p class="bar-problem">{problem.value.text}</p>
      ) : notes ? (
        <p class="target-notes">
          <span class="eyebrow">Private notes</span> {notes}
        </p>
      ) : (
        <p class="last-action muted">
          {last?.waiting && "Not sent yet: "}
          {last?.text}
        </p>
      )}
    </div>
  );
}
