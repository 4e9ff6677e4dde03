/** Tells a GM who is on another screen that the fight needs an answer. */

import type { JSX } from "preact";
import { Button, Notice } from "../ui";
import { waitingForGm } from "./fight/prompts";
import { showFight } from "./navigation";
import { useRoom } from "./room";
import { counted } from "./words";

/** For the button that leads to the fight. Screen readers get the notice instead. */
export function WaitingBadge(): JSX.Element | null {
  const waiting = waitingForGm(useRoom());
  if (waiting === 0) return null;
  return (
    <span class="waiting-badge" aria-hidden="true">
      {waiting}
    </span>
  );
}

export function WaitingNotice(): JSX.Element | null {
  const waiting = waitingForGm(useRoom());
  if (waiting === 0) return null;
  return (
    <Notice tone="accent" icon="sword" action={<Button onClick={showFight}>Show me</Button>}>
      <b>{counted(waiting, "thing is", "things are")} waiting for you</b> in the fight.
    </Notice>
  );
}
