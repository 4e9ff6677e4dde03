/** Everything that a page asks of the room goes through here, so that each action is named, and none is lost unseen. */
import {
  type Answer,
  type Command,
  type Connection,
  type GameReference,
  HitpoolError,
  type State,
  type TurnMove,
  type View,
} from "@hitpool/sdk";
import { computed, type ReadonlySignal } from "@preact/signals";
import { complaintsSoFar } from "../ui/complaints";
import { describe } from "./describe";
import { answerAmong, partsOf } from "./prompts";
import type { Refusals } from "./refusals";
import { fight } from "./table";
import { nextToUndo, undoOf } from "./undo";
import { NEUTRAL_WORDS } from "./words";

/** Return true to say that the refusal has been shown, so that no notice of it is needed. */
type OnError = (error: HitpoolError) => unknown;

export interface Actions {
  /** Sends a command. A refusal stays on screen, and gives undefined. */
  act(command: Command, onError?: OnError): Promise<Answer | undefined>;
  /** Sends the commands as one action. With none it sends nothing, and gives an answer with no action. */
  actAll(commands: readonly Command[], onError?: OnError): Promise<Answer | undefined>;
  /** For a refused command whose notice has been dismissed. It doesn't stand in for any other like it. */
  sendAgain(command: Command): Promise<Answer | undefined>;
  /** Moves the turn once, from wherever the moves before this one leave it. */
  moveTurn(move: TurnMove): Promise<Answer | undefined>;
  /** What `undoLast` would take back, whether that still waits for the server, and whose it is if not ours. */
  readonly lastAction: ReadonlySignal<{ text: string; waiting: boolean; byOther?: string } | undefined>;
  /** Offline it gives undefined without waiting for the answer, so that its button can take back the next. */
  undoLast(): Promise<Answer | undefined>;
}

/** These get no notice: either the user caused them, or the whole page is replaced by an explanation. */
const CODES_WITHOUT_NOTICE = ["discarded", "closed", "unauthorized"];

/** The code of the notice that somebody else answered a prompt first, which is no fault. */
export const ANSWERED_ALREADY = "answered_already";

export function inWords(
  command: Command,
  { view, log }: Pick<State, "view" | "log">,
  game: GameReference | undefined,
): string {
  const undone = command.type === "undo" && log.find(({ id }) => id === command.action);
  if (undone) return `Undo “${undone.text}”`;
  return view ? describe(command, view, game?.words ?? NEUTRAL_WORDS) : "An action";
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
  game: ReadonlySignal<GameReference | undefined>,
  refusals: Refusals,
  onNotice: (error: HitpoolError) => void,
): Actions {
  const labelFor = (command: Command) => inWords(command, connection.state, game.peek());

  function refuse(command: Command, label: string, error: HitpoolError, onError?: OnError): undefined {
    // A conflict over the id means that another tab's copy of this very command has counted.
    if (CODES_WITHOUT_NOTICE.includes(error.code) || error.field === "id" || onError?.(error) === true)
      return;
    if (error.code === "not_found" && sendOpenAnswers(command)) return;
    const explained = explain(command, error, connection.state.view);
    refusals.add(command, label, explained);
    onNotice(explained);
  }

  /**
   * The first answer to a prompt or a waiting hit wins, and one that came second spoils its whole batch. So the
   * answers that are still wanted go again. Says whether that was why the command was refused.
   */
  function sendOpenAnswers(command: Command): boolean {
    const parts = partsOf(command);
    const { view } = connection.state;
    const open = parts.filter((part) =>
      part.type === "dismiss_hit"
        ? view?.hits[part.hit]
        : part.type !== "answer_prompt" || view?.prompts[part.prompt],
    );
    if (open.length === parts.length) return false;
    if (open.length > 0) void actAll(open);
    else onNotice(new HitpoolError(ANSWERED_ALREADY, "That had been answered already, or taken back."));
    return true;
  }

  connection.on("refused", (error) => {
    const { command, label } = error.pending ?? {};
    if (command) refuse(command, label ?? labelFor(command), error);
    else onNotice(error);
  });

  /** Shows the refusal of an action that has just been given, or on its success takes away those it outdates. */
  function follow(
    sent: Promise<Answer | undefined>,
    command: Command,
    label: string,
    onError?: OnError,
    outdated = refusals.outdatedBy(command, label),
  ): Promise<Answer | undefined> {
    const withdrawComplaints = complaintsSoFar();
    return sent.then(
      (answer) => {
        if (outdated[0]) refusals.dismiss(outdated);
        withdrawComplaints();
        return answer;
      },
      (error) => refuse(command, label, error, onError),
    );
  }

  function send(command: Command, onError?: OnError, outdated?: string[]): Promise<Answer | undefined> {
    if (isSecondAnswer(command)) return Promise.resolve(undefined);
    const label = labelFor(command);
    return follow(connection.send(command, { label }), command, label, onError, outdated);
  }

  const act: Actions["act"] = (command, onError) => send(command, onError);

  const actAll: Actions["actAll"] = async (commands, onError) => {
    const parts = commands.flatMap(partsOf).filter((part) => !isSecondAnswer(part));
    if (!parts[0]) return { action: "", result: {} };
    return act(parts.length === 1 ? parts[0] : { type: "batch", commands: parts }, onError);
  };

  function isSecondAnswer(command: Command): boolean {
    const waiting = connection.state.waiting.map((pending) => pending.command);
    return command.type === "answer_prompt" && !!answerAmong(waiting, command.prompt);
  }

  async function takeBackNewest(): Promise<Answer | undefined> {
    const { pending, line } = nextToUndo(connection.state);
    if (!pending) return line && act(undoOf(line.id, connection.state.log));
    const label = `Undo “${pending.label ?? labelFor(pending.command)}”`;
    return follow(connection.takeBack(pending.id, { label }), { type: "undo", action: "" }, label);
  }

  return {
    act,
    actAll,
    sendAgain: (command) => send(command, undefined, []),
    moveTurn(move) {
      const command = { ...move, round: 0 };
      const label = labelFor(command);
      return follow(connection.moveTurn(move, { label }), command, label);
    },
    lastAction: computed(() => {
      const { pending, line } = nextToUndo(state.value);
      if (pending) return { text: pending.label ?? labelFor(pending.command), waiting: true };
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
