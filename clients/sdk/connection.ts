/**
 * A seat in a room: the server's view of it, kept current, and commands that count exactly once.
 *
 * `state` holds only what the server has said; nothing is applied ahead of its answer. It is replaced,
 * never changed, and whatever an update leaves alone keeps its identity.
 */
import { apiUrl, roomPath } from "./api";
import { HitpoolError } from "./errors";
import { fingerprint } from "./ids";
import { Outbox } from "./outbox";
import type { Line, ServerFrame, Snapshot, You } from "./protocol";
import { ReconnectingSocket } from "./reconnecting-socket";
import { Sender } from "./sender";
import { aim } from "./turn-moves";
import type { Answer, Command, Pending, TurnMove, View } from "./types";

const MAX_LOG_LINES = 2_000;

export interface ConnectOptions {
  /** The server's base address, with any path prefix. */
  server: string | URL;
  room: string;
  token: string;
  /**
   * Keeps unanswered commands over a reload. With it, a command that is older than a minute and that the
   * server doesn't have moves to `state.held`, and waits there for `confirm` or `discard`.
   */
  storage?: Storage;
  /** Names this connection in a GM's `state.tabs`. */
  tab?: string;
  /**
   * Sends each command only once the one before it is answered, so that none overtakes another: a held
   * command makes those behind it wait, and one that is over the rate limit is tried again.
   */
  inOrder?: boolean;
  /** Connects as a spectator, whoever's token it is. The seat's commands in `storage` are left alone. */
  watch?: boolean;
}

/** What an earlier connection to the same seat last had in its state. */
export type LastSeen = Required<Pick<State, "you" | "view" | "log">>;

interface SendOptions {
  /** What the command is, in words. It is kept with the command, and never sent. */
  label?: string;
}

export interface State {
  /** `view` is current only while `live`. `stopped` is final: the token was turned away, or `close` called. */
  readonly status: "connecting" | "live" | "reconnecting" | "stopped";
  readonly you?: You;
  readonly view?: View;
  /** Oldest first. */
  readonly log: readonly Line[];
  /** The members who are connected. */
  readonly online: readonly string[];
  /** For a GM: the `tab` of each connection that has one. */
  readonly tabs: readonly string[];
  /** Commands that are on their way, or will be once the connection is back. */
  readonly unanswered: readonly Pending[];
  readonly held: readonly Pending[];
  /** The unanswered and the held together, in the order that they were given. */
  readonly waiting: readonly Pending[];
}

interface Events {
  state(state: State): void;
  /** Log lines that are news, those missed during a drop included. */
  lines(lines: readonly Line[]): void;
  /** A refusal that no `send` is waiting for, such as that of a command from before a reload. */
  refused(error: HitpoolError): void;
  /** The server's store has lost actions that this client had seen. */
  lost(): void;
}

export function connect(options: ConnectOptions): Connection {
  return new Connection(options);
}

export class Connection {
  private current: State;
  private readonly socket: ReconnectingSocket;
  private readonly sender: Sender;
  private readonly events = new EventTarget();
  private hasBeenLive = false;

  constructor({ server, room, token, storage, tab, inOrder = false, watch }: ConnectOptions) {
    const kept = watch ? undefined : storage;
    this.sender = new Sender(new Outbox(`hitpool:outbox:${room}:${fingerprint(token)}:`, kept), {
      inOrder,
      holdsOldCommands: kept !== undefined,
      transmit: (text) => this.socket.send(text),
      changed: () => this.publish(),
      refusedWithNoCaller: (error) => this.emit("refused", error),
    });
    this.current = { status: "connecting", log: [], online: [], tabs: [], ...this.sender.lists() };
    const url = apiUrl(server, `${roomPath(room)}/ws`);
    url.protocol = url.protocol.replace("http", "ws");
    this.socket = new ReconnectingSocket(url, apiUrl(server, "../../healthz"), {
      opened: () => this.sendHello({ token, tab, watch }),
      received: (text) => this.receive(JSON.parse(text)),
      dropped: () => {
        this.sender.pause();
        this.publish({ status: "reconnecting", tabs: [] });
      },
      turnedAway: () => {
        this.sender.forgetAll();
        this.stop(new HitpoolError("unauthorized", "This link no longer works. Ask the GM for a new one."));
      },
    });
  }

  get state(): State {
    return this.current;
  }

  /** Returns a function that stops listening. */
  on<E extends keyof Events>(event: E, listener: Events[E]): () => void {
    const call = (raised: Event) => (listener as (detail: unknown) => void)((raised as CustomEvent).detail);
    this.events.addEventListener(event, call);
    return () => this.events.removeEventListener(event, call);
  }

  /** Resolves once the command is stored for good and `state` shows it, however many drops that takes. */
  send(command: Command, { label }: SendOptions = {}): Promise<Answer> {
    return this.sender.add(command, { label });
  }

  /**
   * Moves the turn once, from wherever this connection's earlier commands leave it. If another device has
   * moved the turn meanwhile, the server refuses it.
   */
  moveTurn(move: TurnMove, { label }: SendOptions = {}): Promise<Answer> {
    const { command, lastMoveSeen } = aim(move, this.current);
    return this.sender.add(command, { label, lastMoveSeen });
  }

  /**
   * Takes back one of `state.waiting`. If it is held or was never transmitted, it is dropped. Otherwise an
   * undo is queued, for the action that its answer will name. Resolves to that undo's answer, or to undefined
   * if nothing needed undoing.
   */
  takeBack(id: string, { label }: SendOptions = {}): Promise<Answer | undefined> {
    return this.sender.takeBack(id, label);
  }

  /** Sends a held command after all. */
  confirm(id: string): void {
    this.sender.confirm(id);
  }

  /** Drops a held command; its `send` rejects with the code `discarded`. */
  discard(id: string): void {
    this.sender.discard(id);
  }

  /** Gives `state` a stale view to hold until the server's first. Once it has a view, this does nothing. */
  startFrom({ you, view, log }: LastSeen): void {
    if (!this.current.view) this.publish({ you, view, log });
  }

  /** Unanswered commands stay in `storage`, for the next connection to this seat. */
  close(): void {
    this.socket.close();
    this.stop(new HitpoolError("closed", "The connection was closed before the server answered."));
  }

  /** Closes it, and erases its waiting commands from `storage`, as after signing out. */
  abandon(): void {
    this.sender.forgetAll();
    this.close();
  }

  private sendHello(seat: Pick<ConnectOptions, "token" | "tab" | "watch">): void {
    const pending = this.sender.lists().waiting.map(({ id }) => id);
    const last = this.hasBeenLive ? this.current.log.at(-1) : undefined;
    this.socket.send(JSON.stringify({ type: "hello", ...seat, pending, last: last?.id, last_at: last?.at }));
  }

  private receive(frame: ServerFrame): void {
    const { view, log } = this.current;
    switch (frame.type) {
      case "snapshot":
        this.takeSnapshot(frame);
        break;
      case "update":
        if (!view) break;
        this.publish({
          view: merge(view, frame.changes),
          log: frame.log.length ? [...log, ...frame.log].slice(-MAX_LOG_LINES) : log,
        });
        if (frame.log.length) this.emit("lines", frame.log);
        break;
      case "presence":
        this.publish({ online: frame.online, tabs: frame.tabs ?? [] });
        break;
      case "ack":
        this.sender.accepted(frame, this.current);
        break;
      case "error":
        this.sender.refused(frame);
        break;
    }
  }

  private takeSnapshot({ you, view, log, applied = [], lost }: Snapshot): void {
    const before = this.current;
    const isFirst = !this.hasBeenLive;
    this.hasBeenLive = true;
    if (before.status !== "live") this.sender.resume(new Set(applied));
    this.publish({ status: "live", you, view, log });
    if (lost) this.emit("lost");
    const seen = new Set(before.log.map(({ id }) => id));
    const news = log.filter(({ id }) => !seen.has(id));
    if (!isFirst && news.length) this.emit("lines", news);
  }

  private stop(error: HitpoolError): void {
    this.sender.stop(error);
    this.publish({ status: "stopped" });
  }

  private publish(changes: Partial<State> = {}): void {
    this.current = { ...this.current, ...changes, ...this.sender.lists() };
    this.emit("state", this.current);
  }

  /** Through an `EventTarget`, so a listener that throws is reported and disturbs nothing here. */
  private emit<E extends keyof Events>(event: E, ...[detail]: Parameters<Events[E]>): void {
    this.events.dispatchEvent(new CustomEvent(event, { detail }));
  }
}

/**
 * Applies an update's changes. `room` is replaced whole. Every other key is taken for a collection of
 * entities by id, in which null deletes one, so that collections added by a newer server work too.
 */
function merge(view: View, changes: object): View {
  const merged: Record<string, object> = { ...view };
  for (const [name, change] of Object.entries(changes)) {
    merged[name] =
      name === "room"
        ? change
        : Object.fromEntries(Object.entries({ ...merged[name], ...change }).filter(([, entity]) => entity));
  }
  return merged as unknown as View;
}
