import type { Pending } from "./types";

/** A refusal or a failure, with a `message` that tells a person what to do. */
export class HitpoolError extends Error {
  override readonly name = "HitpoolError";

  /**
   * @param code One of the protocol's error codes, or one of the client's own: `unreachable` (an HTTP
   * request got no answer), `discarded` (a waiting command was dropped) and `closed`.
   * @param field The path of the field at fault, if one is, such as `max_hp` or `commands[1].rolls[0]`.
   * @param pending The command that the server refused, if it came through a connection.
   */
  constructor(
    readonly code: string,
    message: string,
    readonly field?: string,
    readonly pending?: Pending,
  ) {
    super(message);
  }
}
