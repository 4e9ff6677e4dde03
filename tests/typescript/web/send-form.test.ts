import { expect, test, vi } from "vitest";
import { signal } from "../../../clients/node_modules/@preact/signals";
import { sendForm } from "../../../clients/web/src/gm/creatures/send-form";
import type { Live } from "../../../clients/web/src/live";

/** A connection whose one action is answered when the test refuses it. */
function slowLine() {
  const status = signal("live");
  let refuse = (): unknown => undefined;
  const actAll = (_: unknown, onError: (error: Error) => unknown) =>
    new Promise((resolve) => {
      refuse = () => {
        resolve(undefined);
        return onError(new Error("Too many."));
      };
    });
  return { live: { status, actAll } as unknown as Live, status, refuse: () => refuse() };
}

test("a refusal goes to the form that is waiting for it", async () => {
  const { live, refuse } = slowLine();
  const sending = sendForm(live, [], () => true);
  expect(refuse()).toBe(true);
  expect(await sending).toBeUndefined();
});

test("once the line drops the form is let go, and a later refusal is left to the page", async () => {
  const { live, status, refuse } = slowLine();
  const showError = vi.fn(() => true);
  const sending = sendForm(live, [], showError);
  status.value = "reconnecting";
  expect(await sending).toBe("waiting");
  expect(refuse()).toBe(false);
  expect(showError).not.toHaveBeenCalled();
});
