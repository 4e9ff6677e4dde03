/** The SDK's connection as signals, so that a component redraws only for the part that it reads. */
import {
  Api,
  type Command,
  type Connection,
  connect,
  type GameReference,
  HitpoolError,
  type Pending,
  type State,
} from "@hitpool/sdk";
import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { computedByContent, toast, toastError } from "../ui";
import { layers } from "../ui/toasts";
import { type Actions, ANSWERED_ALREADY, actionsOf } from "./actions";
import { keepGame } from "./kept-game";
import { type KeptView, keepView } from "./kept-view";
import { keepPageFiles } from "./page-files";
import { Refusals } from "./refusals";
import { forgetSeat, type Page, rememberSeat, roomId, serverUrl, storage } from "./seat";
import { SeatStorage } from "./seat-storage";

type Signals = { readonly [Part in keyof Required<State>]: ReadonlySignal<State[Part]> };

export interface Live extends Signals, Actions {
  readonly room: string;
  readonly connection: Connection;
  readonly api: Api;
  /** What this page keeps on the device for this seat. */
  readonly kept: SeatStorage;
  readonly keptView: KeptView;
  readonly refusals: Refusals;
  /** The commands, unanswered or held, that may yet change the view. */
  readonly unsettled: ReadonlySignal<readonly Command[]>;
  /** What was still waiting when the seat was lost. */
  readonly abandoned: ReadonlySignal<readonly Pending[]>;
  /** Set when the server turns out to have lost actions, until the notice is dismissed. */
  readonly lost: Signal<boolean>;
  /** The words and lists of the room's game. Inside a `LiveFrame`, use `useGame`. */
  readonly game: ReadonlySignal<GameReference | undefined>;
  /** Revokes this device's token, and says whether that worked. A failure is shown to the user. */
  signOut(): Promise<boolean>;
  /** The user has asked to sign out, which explains why the connection stops. */
  readonly leaving: Signal<boolean>;
}

export function openLive(token: string): Live {
  const server = serverUrl();
  const room = roomId();
  const page = location.pathname.split("/").at(-2) as Page;
  const watch = page === "watch";
  const connection = connect({ server, room, token, storage: storage(), inOrder: true, watch });
  const api = new Api(server, token);
  const kept = new SeatStorage(storage(), page, room, token);
  const refusals = new Refusals(kept);
  const state = signal(connection.state);
  const abandoned = signal<readonly Pending[]>([]);
  const part = <Part extends keyof State>(name: Part) => computed(() => state.value[name]);
  const status = part("status");
  const game = keepGame(connection, () => api.roomReference(room), kept);
  const live: Live = {
    room,
    connection,
    api,
    kept,
    keptView: keepView(connection, kept),
    refusals,
    status,
    you: part("you"),
    view: part("view"),
    log: part("log"),
    online: part("online"),
    tabs: part("tabs"),
    unanswered: part("unanswered"),
    held: part("held"),
    waiting: part("waiting"),
    unsettled: computedByContent(() => state.value.waiting.map(({ command }) => command)),
    abandoned,
    lost: signal(false),
    game,
    ...actionsOf(connection, state, game, refusals, toastIfUnseen),
    signOut: () => signOut(live),
    leaving: signal(false),
  };
  connection.on("state", (next) => {
    if (next.status === "stopped" && status.peek() !== "stopped") abandoned.value = state.peek().waiting;
    state.value = next;
  });
  connection.on("lost", () => {
    live.lost.value = true;
  });
  status.subscribe((now) => {
    // A display may have been given a member's token, so it decides for itself what to remember.
    if (now === "live" && !watch) rememberSeat(page, room, token);
    if (now === "stopped") forgetSeat(page, room, token);
  });
  addEventListener("storage", () => refusals.reload());
  for (const leaving of ["pagehide", "visibilitychange"]) addEventListener(leaving, live.keptView.flush);
  keepPageFiles();
  return live;
}

/** A dialog covers the refusal's notice. An error that is about no command has none. */
function toastIfUnseen(error: HitpoolError): void {
  if (error.code === ANSWERED_ALREADY) toast(error.message);
  else if (layers.peek().length > 0 || !error.pending) toastError(error);
}

async function signOut({ api, room, connection, leaving }: Live): Promise<boolean> {
  leaving.value = true;
  try {
    await api.signOut(room);
  } catch (error) {
    const isRevokedAlready = error instanceof HitpoolError && error.code === "unauthorized";
    if (!isRevokedAlready) {
      leaving.value = false;
      toastError(error);
      return false;
    }
  }
  connection.abandon();
  return true;
}

export const LiveContext = createContext<Live | undefined>(undefined);

export function useLive(): Live {
  const live = useContext(LiveContext);
  if (!live) throw new Error("useLive needs a LiveFrame around it.");
  return live;
}

export function useGame(): GameReference {
  const game = useLive().game.value;
  if (!game) throw new Error("useGame needs a LiveFrame around it.");
  return game;
}
