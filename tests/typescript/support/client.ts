/** Opening the SDK's connections, and waiting on them. */
import { type Connection, type ConnectOptions, connect, type State } from "@hitpool/sdk";
import { onTestFinished } from "vitest";

export const isLive = ({ status }: State) => status === "live";
export const isReconnecting = ({ status }: State) => status === "reconnecting";
export const isStopped = ({ status }: State) => status === "stopped";
/** Held commands may remain. */
export const isAllAnswered = (state: State) => isLive(state) && state.unanswered.length === 0;

/** Gives the first state, from the current one on, that passes the check. */
export function until(connection: Connection, check: (state: State) => unknown): Promise<State> {
  return new Promise((resolve) => {
    const judge = (state: State) => {
      if (!check(state)) return;
      stopListening();
      resolve(state);
    };
    const stopListening = connection.on("state", judge);
    judge(connection.state);
  });
}

/** Connects without waiting, as a page does that loads while offline. It closes when the test ends. */
export function open(options: ConnectOptions): Connection {
  const connection = connect(options);
  onTestFinished(() => connection.close());
  return connection;
}

export async function openLive(options: ConnectOptions): Promise<Connection> {
  const connection = open(options);
  await until(connection, isLive);
  return connection;
}

/**
 * Damages a creature. Gives the answer, or else the error's code, and never rejects: a test may leave a hit
 * unanswered for as long as it likes.
 */
export function hit(connection: Connection, creature: string, amount: number) {
  return connection
    .send({ type: "damage", targets: [creature], amount })
    .catch(({ code }: { code: string }) => ({ code }));
}
