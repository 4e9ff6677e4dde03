/** The notices of refused actions. Each says what it was and why, and offers what can still be done. */
import type { View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { Button, Notice } from "../ui";
import { useLive } from "./live";
import { CODES_OF_LASTING_REFUSALS, type Refusal } from "./refusals";
import { remainderOf } from "./remaining";
import { names } from "./table";

const MOST_NAMES_ON_A_BUTTON = 2;

/** One at a time, the newest first, so that many of them can't push the page off the screen. */
export function RefusedActions({ view }: { view: View }): JSX.Element | null {
  const { refusals, sendAgain } = useLive();
  const list = refusals.list.value;
  const newest = list.at(-1);
  if (!newest) return null;
  const offer = offerFor(newest, view);
  // Each of several hits is sent again on its own. Repeats of anything else, such as Next, are told once.
  const alike = offer ? [newest] : list.filter((other) => isAlike(other, newest));
  const dismiss = () => refusals.dismiss(alike.map(({ id }) => id));
  return (
    <Notice
      key={newest.id}
      tone="damage"
      action={
        <div class="row wrap">
          {offer && (
            <Button onClick={() => void (dismiss() && sendAgain(offer.command))}>{offer.text}</Button>
          )}
          <Button onClick={dismiss}>Dismiss</Button>
        </div>
      }
    >
      <b>
        Not done: {newest.label}
        {alike.length > 1 && ` (${alike.length} times)`}
      </b>
      <p class="small">
        {newest.message}
        {list.length > alike.length && ` ${list.length - alike.length} more to check.`}
      </p>
    </Notice>
  );
}

function isAlike(one: Refusal, other: Refusal): boolean {
  return one.label === other.label && one.message === other.message;
}

function offerFor(
  { command, code }: Refusal,
  view: View,
): (Pick<Refusal, "command"> & { text: string }) | undefined {
  const remainder = remainderOf(command, view);
  if (!remainder || (remainder.isWhole && CODES_OF_LASTING_REFUSALS.includes(code))) return undefined;
  const { targets } = remainder;
  const who = targets.length > MOST_NAMES_ON_A_BUTTON ? `the other ${targets.length}` : names(view, targets);
  return { command: remainder.command, text: remainder.isWhole ? "Send again" : `Send again to ${who}` };
}
