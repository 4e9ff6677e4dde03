/**
 * Asks whether to send commands that were held through a long drop, because somebody may have entered them by
 * hand since.
 */
import type { Command, View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { Button, Notice } from "../ui";
import { useLive } from "./live";
import { names } from "./table";

const CLOCK = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });

/** A command that has no log line yet, in words. */
export function describe(command: Command, view: View): string {
  if (command.type === "damage") return `${command.amount} damage to ${names(view, command.targets)}`;
  if (command.type === "heal") return `${command.amount} healing to ${names(view, command.targets)}`;
  if (command.type === "give_turn") return `Give the turn to ${names(view, [command.to])}`;
  if (command.type === "roll_dice") return `Roll ${command.dice}`;
  const words = command.type.replaceAll("_", " ").replace(/\bhp\b/, "HP");
  const verb = words.charAt(0).toUpperCase() + words.slice(1);
  if ("creature" in command && command.creature) return `${verb}: ${names(view, [command.creature])}`;
  return "name" in command && command.name ? `${verb}: ${command.name}` : verb;
}

/**
 * This is a notice and not a dialog, because a stray tap or Escape closes a dialog, and must not decide this.
 */
export function HeldCommands({ view }: { view: View }): JSX.Element | null {
  const { held, connection } = useLive();
  const [oldest, ...later] = held.value;
  if (!oldest) return null;
  return (
    <Notice
      tone="accent"
      action={
        <div class="row">
          <Button onClick={() => connection.discard(oldest.id)}>Discard</Button>
          <Button variant="primary" onClick={() => connection.confirm(oldest.id)}>
            Send it now
          </Button>
        </div>
      }
    >
      <b>Not sent: {describe(oldest.command, view)}</b>
      <p class="small">
        From {CLOCK.format(oldest.at)}. If someone has entered it since, discard it.
        {later.length > 0 && ` ${later.length} more to check.`}
      </p>
    </Notice>
  );
}
