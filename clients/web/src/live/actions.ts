/** Everything that a page asks of the room goes through here, so that each action is named, and none is lost unseen. */
import {
  type Answer,
  type Command,
  type Connection,
  HitpoolError,
  type State,
  type TurnMove,
  type View,
} from "@hitpool/sdk";
import { computed, type ReadonlySignal } from "@preact/signals";
import { describe } from "./describe";
import type { Refusals } from "./refusals";
import { fight } from "./table";
import { nextToUndo, undoOf } from "./undo";

/** Return true to say that the refusal has been shown, so that no notice of it is needed. */
type OnError = (error: HitpoolError) => unknown;

export interface Actions {
  /** Sends a command. A refusal stays on screen, and gives undefined. */
  act(command: Command, onError?: OnError): Promise<Answer | undefined>;
  /** Sends the commands as one action. With none it sends nothing, and gives an answer with no action. */
  actAll(commands: readonly Command[], onError?: OnError): Promise<Answer | undefined>;
  /** Moves the turn once, from wherever the moves before this one leave it. */
  moveTurn(move: TurnMove): Promise<Answer | undefined>;
  /** What `undoLast` would take back, whether that still waits for the server, and whose it is if not ours. */
  readonly lastAction: ReadonlySignal<{ text: string; waiting: boolean; byOther?: string } | undefined>;
  /** Offline it gives undefined without waiting for the answer, so that its button can take back the next. */
  undoLast(): Promise<Answer | undefined>;
}

/** These get no notice: either the user caused them, or the whole page is replaced by an explanation. */
const CODES_WITHOUT_NOTICE = ["discarded", "closed", "unauthorized"];

export function inWords(command: Command, { view, log }: Pick<State, "view" | "log">): string {
  const undone = command.type === "undo" && log.find(({ id }) => id === command.action);
  if (undone) return `Undo “${undone.text}”`;
  return view ? describe(command, view) : "An action";
}

/** The SDK stops a waiting Next at status damage. The server knows only that it named an earlier turn. */
function explain(command: Command, error: HitpoolError, view: View | undefined): HitpoolError {
  const isDamageDue = !!(view && fight(view)?.turns?.due?.length);
  if (command.type !== "next_turn" || error.code !== "conflict" || !isDamageDue) return error;
  const message = "The turn has stopped at status damage that is due. Deal or skip it, then go on.";
  return new HitpoolError(error.code, message, error.field, error.pending);
}

export function actionsOf(
  connection: Connection,
  state: ReadonlySignal<State>,
  refusals: Refusals,
  onNotice: (error: HitpoolError) => void,
): Actions {
  function refuse(command: Command, label: string, error: HitpoolError, onError?: OnError): undefined {
    // A conflict over the id means that another tab's copy of this very command has counted.
    if (CODES_WITHOUT_NOTICE.includes(error.code) || error.field === "id" || onError?.(error) === true)
      return;
    const explained = explain(command, error, connection.state.view);
    refusals.add(command, label, explained);
    onNotice(explained);
  }

  connection.on("refused", (error) => {
    const { command, label } = error.pending ?? {};
    if (command) refuse(command, label ?? inWords(command, connection.state), error);
    else onNotice(error);
  });

  const act: Actions["act"] = (command, onError) => {
    const label = inWords(command, connection.state);
    return connection.send(command, { label }).catch((error) => refuse(command, label, error, onError));
  };

  async function takeBackNewest(): Promise<Answer | undefined> {
    const { pending, line } = nextToUndo(connection.state);
    if (!pending) return line && act(undoOf(line.id, connection.state.log));
    const label = `Undo “${pending.label ?? inWords(pending.command, connection.state)}”`;
    return connection
      .takeBack(pending.id, { label })
      .catch((error) => refuse({ type: "undo", action: "" }, label, error));
  }

  return {
    act,
    async actAll(commands, onError) {
      const parts = commands.flatMap((command) => (command.type === "batch" ? command.commands : [command]));
      if (!parts[0]) return { action: "", result: {} };
      return act(parts.length === 1 ? parts[0] : { type: "batch", commands: parts }, onError);
    },
    moveTurn(move) {
      const command = { ...move, round: 0 };
      const label = inWords(command, connection.state);
      return connection.moveTurn(move, { label }).catch((error) => refuse(command, label, error));
    },
    lastAction: computed(() => {
      const { pending, line } = nextToUndo(state.value);
      if (pending) return { text: pending.label ?? inWords(pending.command, state.value), waiting: true };
      if (!line) return undefined;
      const isOwn = line.by === state.value.you?.member;
      return { text: line.text, waiting: false, byOther: isOwn ? undefined : line.by_name };
    }),
    undoLast: () => untilOffline(takeBackNewest(), connection),
  };
}

function untilOffline<Result>(answer: Promise<Result>, connection: Connection): Promise<Result | undefined> {
  if (connection.state.status !== "live") return Promise.resolve(undefined);
  return new Promise((resolve) => {
    const finish = (result?: Result) => {
      stopListening();
      resolve(result);
    };
    const stopListening = connection.on("state", ({ status }) => status !== "live" && finish());
    answer.then(finish);
  });
}
