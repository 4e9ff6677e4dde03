/** The SDK's connection as signals, so that a component redraws only for the part that it reads. */
import {
  type Answer,
  Api,
  type Command,
  type Connection,
  connect,
  HitpoolError,
  type State,
} from "@hitpool/sdk";
import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { toastError } from "../ui";
import { forgetSeat, type Page, rememberSeat, roomId, serverUrl, storage } from "./seat";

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
  act(command: Command, onError?: (error: HitpoolError) => void): Promise<Answer | undefined>;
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
        onError?.(error);
        return report(error);
      }),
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
