/** Sending a form's commands, without holding the GM in the form while the connection is down. */

import type { Command } from "@hitpool/sdk";
import type { Live } from "../../live";
import type { ShowError } from "../../ui";

/**
 * Sends them as one action. A refusal goes to `showError`. Offline, the action is "waiting": the page lists it,
 * and shows any refusal that comes later, so the form is done with it.
 */
export async function sendForm(
  live: Pick<Live, "actAll" | "status">,
  commands: readonly Command[],
  showError: ShowError,
): Promise<"accepted" | "waiting" | undefined> {
  let formIsWaiting = true;
  let stopWatching = (): void => {};
  const offline = new Promise<"waiting">((resolve) => {
    stopWatching = live.status.subscribe((status) => {
      if (status !== "live") resolve("waiting");
    });
  });
  const answered = live
    .actAll(commands, (error) => formIsWaiting && showError(error))
    .then((answer) => answer && ("accepted" as const));
  const outcome = await Promise.race([answered, offline]);
  formIsWaiting = false;
  stopWatching();
  return outcome;
}
