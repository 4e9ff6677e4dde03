import { toastError } from "../../../web/src/ui";

/** Shows a refusal, and then gives undefined. The background page's errors are no `instanceof Error` here. */
export function attempt<T>(step: Promise<T>): Promise<T | undefined> {
  return step.catch((error: Error) => void toastError(error.message));
}
