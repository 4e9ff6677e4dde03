/** A roll at nobody, for the person who made it. */
import type { Result } from "@hitpool/sdk";
import type { JSX } from "preact";

export interface Roll {
  dice: string;
  secret: boolean;
  /** From the ack, because a player's secret roll is in no log that they can see. */
  result: Result;
}

/** "2d6+3 [4, 1]", and who has seen it. */
export function RollDetails({ roll: { dice, secret, result } }: { roll: Roll }): JSX.Element {
  return (
    <p class="muted small">
      {dice} {result.rolls && `[${result.rolls.join(", ")}]`} ·{" "}
      {secret ? "For the GM alone" : "Shown to the table"}
    </p>
  );
}
