/**
 * A seat in a room: the server's view of it, kept current, and commands that count exactly once.
 *
 * `state` holds only what the server has said; nothing is applied ahead of its answer. It is replaced,
 * never changed, and whatever an update leaves alone keeps its identity.
 */
import { apiUrl, roomPath } from "./api";
import { HitpoolError } from "./errors";
import { fingerprint } from "./ids";
import { encode, Outbox } from "./outbox";
import type { Line, ServerFrame, Snapshot, You } from "./protocol";
import { ReconnectingSocket } from "./reconnecting-socket";
import type { Answer, Command, Pending, View } from "./types";

/**
 * A command that has waited this long is held for the user to confirm, because the table has probably moved
 * on, or the GM has entered the hit by hand.
 */
const HOLD_AFTER_MS = 60_000;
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

interface Caller {
  resolve(answer: Answer): void;
  reject(error: HitpoolError): void;
}

export function connect(options: ConnectOptions): Connection {
  return new Connection(options);
}

export class Connection {
  private current: State;
  private readonly socket: ReconnectingSocket;
  private readonly outbox: Outbox;
  private readonly holdAfterMs: number;
  private readonly held = new Set<string>();
  private readonly callers = new Map<string, Caller>();
  private readonly events = new EventTarget();

  constructor({ server, room, token, storage, tab }: ConnectOptions) {
    this.outbox = new Outbox(`hitpool:outbox:${room}:${fingerprint(token)}:`, storage);
    this.holdAfterMs = storage ? HOLD_AFTER_MS : Number.POSITIVE_INFINITY;
    this.current = {
      status: "connecting",
      log: [],
      online: [],
      tabs: [],
      unanswered: this.outbox.list(),
      held: [],
    };
    const url = apiUrl(server, `${roomPath(room)}/ws`);
    url.protocol = url.protocol.replace("http", "ws");
    this.socket = new ReconnectingSocket(url, {
      opened: () => this.sendHello(token, tab),
      received: (text) => this.receive(JSON.parse(text)),
      dropped: () => this.publish({ status: "reconnecting", tabs: [] }),
      turnedAway: () => {
        for (const { id } of this.outbox.list()) this.outbox.remove(id);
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
  send(command: Command): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.current.status === "stopped") throw new HitpoolError("closed", "The connection is closed.");
      const pending = this.outbox.add(command);
      this.callers.set(pending.id, { resolve, reject });
      this.transmit(pending);
    });
  }

  /** Sends a held command after all. */
  confirm(id: string): void {
    const pending = this.outbox.get(id);
    if (!pending || !this.held.delete(id)) return;
    this.outbox.renew(id);
    this.transmit(pending);
  }

  /** Drops a held command; its `send` rejects with the code `discarded`. */
  discard(id: string): void {
    if (this.held.has(id)) this.settle(id)?.reject(new HitpoolError("discarded", "It was not sent."));
  }

  /** Unanswered commands stay in `storage`, for the next connection to this seat. */
  close(): void {
    this.socket.close();
    this.stop(new HitpoolError("closed", "The connection was closed before the server answered."));
  }

  private transmit(pending: Pending): void {
    if (this.current.status === "live") this.socket.send(encode(pending));
    this.publish();
  }

  private sendHello(token: string, tab: string | undefined): void {
    this.outbox.dropSettledElsewhere();
    const pending = this.outbox.list().map(({ id }) => id);
    this.socket.send(
      JSON.stringify({ type: "hello", token, tab, pending, last: this.current.log.at(-1)?.id }),
    );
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
        this.settle(frame.id)?.resolve({ action: frame.action, result: frame.result });
        break;
      case "error": {
        const error = new HitpoolError(frame.code, frame.message, frame.field);
        const caller = frame.id === undefined ? undefined : this.settle(frame.id);
        if (caller) caller.reject(error);
        else this.emit("refused", error);
        break;
      }
    }
  }

  private takeSnapshot({ you, view, log, applied = [], lost }: Snapshot): void {
    const before = this.current;
    if (before.status !== "live") this.resend(new Set(applied));
    this.publish({ status: "live", you, view, log });
    if (lost) this.emit("lost");
    const seen = new Set(before.log.map(({ id }) => id));
    const news = log.filter(({ id }) => !seen.has(id));
    if (before.view && news.length) this.emit("lines", news);
  }

  /**
   * Sends every unanswered command again, except old ones that the server lacks, which are held. A command
   * that the server has applied is sent whatever its age: it cannot count twice, and sending it fetches its
   * answer.
   */
  private resend(applied: Set<string>): void {
    this.held.clear();
    for (const pending of this.outbox.list()) {
      if (Date.now() - pending.at > this.holdAfterMs && !applied.has(pending.id)) this.held.add(pending.id);
      else this.socket.send(encode(pending));
    }
  }

  private settle(id: string): Caller | undefined {
    const caller = this.callers.get(id);
    this.callers.delete(id);
    this.held.delete(id);
    this.outbox.remove(id);
    this.publish();
    return caller;
  }

  private stop(error: HitpoolError): void {
    for (const caller of this.callers.values()) caller.reject(error);
    this.callers.clear();
    this.publish({ status: "stopped" });
  }

  private publish(changes: Partial<State> = {}): void {
    const pending = this.outbox.list();
    this.current = {
      ...this.current,
      ...changes,
      unanswered: pending.filter(({ id }) => !this.held.has(id)),
      held: pending.filter(({ id }) => this.held.has(id)),
    };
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
