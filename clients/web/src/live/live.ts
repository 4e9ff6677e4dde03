/** The SDK's connection as signals, so that a component redraws only for the part that it reads. */
import {
  type Answer,
  Api,
  type Command,
  type Connection,
  connect,
  HitpoolError,
  type Reference,
  type State,
  type TurnMove,
} from "@hitpool/sdk";
import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { toastError } from "../ui";
import { forgetSeat, type Page, rememberSeat, roomId, serverUrl, storage } from "./seat";
import { fight } from "./table";
import { lastUndoable, playerMayUndo, undoOf } from "./undo";

/** Return true to say that the refusal has been shown, so that no notice of it is needed. */
type OnError = (error: HitpoolError) => unknown;

type Signals = { readonly [Part in keyof Required<State>]: ReadonlySignal<State[Part]> };

export interface Live extends Signals {
  readonly room: string;
  readonly connection: Connection;
  readonly api: Api;
  /** The commands, unanswered or held, that may yet change the view. */
  readonly unsettled: ReadonlySignal<readonly Command[]>;
  /** Set when the server turns out to have lost actions, until the notice is dismissed. */
  readonly lost: Signal<boolean>;
  /** Sends a command. A refusal is shown to the user, and gives undefined. */
  act(command: Command, onError?: OnError): Promise<Answer | undefined>;
  /** Sends the commands as one action. With none it sends nothing, and gives an answer with no action. */
  actAll(commands: readonly Command[], onError?: OnError): Promise<Answer | undefined>;
  /** Moves the turn once, from wherever the moves before this one leave it. */
  moveTurn(move: TurnMove): Promise<Answer | undefined>;
  /** What `undoLast` would take back, and whether that is still waiting for the server. */
  readonly lastAction: ReadonlySignal<{ text: string; waiting: boolean } | undefined>;
  undoLast(): Promise<unknown>;
  /** The game's lists. They are kept on the device, so that they are there offline too. */
  readonly reference: ReadonlySignal<Reference | undefined>;
  /** Revokes this device's token, and says whether that worked. A failure is shown to the user. */
  signOut(): Promise<boolean>;
}

/**
 * These errors get no toast: either the user caused them, or the whole page is replaced by an explanation.
 */
const CODES_WITHOUT_TOAST = ["discarded", "closed", "unauthorized"];

function report(error: unknown): undefined {
  if (!(error instanceof HitpoolError && CODES_WITHOUT_TOAST.includes(error.code))) toastError(error);
}

export function openLive(token: string): Live {
  const server = serverUrl();
  const room = roomId();
  const page = location.pathname.split("/").at(-2) as Page;
  const connection = connect({ server, room, token, storage: storage() });
  const state = signal(connection.state);
  const part = <Part extends keyof State>(name: Part) => computed(() => state.value[name]);
  const reference = signal<Reference | undefined>(undefined);
  const lastLine = computed(() => {
    const { log, you } = state.value;
    return lastUndoable(
      log.filter((line) => you?.role === "gm" || line.undoes || playerMayUndo(you?.member, line, log)),
    );
  });
  const live: Live = {
    room,
    connection,
    api: new Api(server, token),
    status: part("status"),
    you: part("you"),
    view: part("view"),
    log: part("log"),
    online: part("online"),
    tabs: part("tabs"),
    unanswered: part("unanswered"),
    held: part("held"),
    unsettled: computed(() => [...state.value.unanswered, ...state.value.held].map(({ command }) => command)),
    lost: signal(false),
    act: (command, onError) =>
      connection.send(command).catch((error: HitpoolError) => {
        return onError?.(error) === true ? undefined : report(error);
      }),
    async actAll(commands, onError) {
      const parts = commands.flatMap((command) => (command.type === "batch" ? command.commands : [command]));
      if (!parts[0]) return { action: "", result: {} };
      return live.act(parts.length === 1 ? parts[0] : { type: "batch", commands: parts }, onError);
    },
    moveTurn(move) {
      const turns = state.value.view && fight(state.value.view)?.turns;
      return live.act({ ...move, round: turns?.round ?? 0, creature: turns?.current });
    },
    lastAction: computed(() => lastLine.value && { text: lastLine.value.text, waiting: false }),
    undoLast: async () => lastLine.value && live.act(undoOf(lastLine.value.id, state.value.log)),
    reference,
    signOut: () =>
      live.api.signOut(room).then(
        () => true,
        (error) => report(error) ?? false,
      ),
  };
  connection.on("state", (next) => {
    state.value = next;
  });
  connection.on("lost", () => {
    live.lost.value = true;
  });
  connection.on("refused", report);
  live.status.subscribe((status) => {
    if (status === "live") rememberSeat(page, room, token);
    if (status === "live")
      live.api.reference().then((lists) => {
        reference.value = lists;
      }, report);
    if (status === "stopped") forgetSeat(page, room, token);
  });
  return live;
}

export const LiveContext = createContext<Live | undefined>(undefined);

export function useLive(): Live {
  const live = useContext(LiveContext);
  if (!live) throw new Error("useLive needs a LiveFrame around it.");
  return live;
}
