/**
 * The two ways to a seat: joining under a new name, and asking for an old seat. Each is noted in storage with
 * its random id before it is sent, so repeating it after a lost answer or a closed tab makes no second one.
 */
import { Api, HitpoolError, type Lobby, randomId, type Seat } from "@hitpool/sdk";
import { store } from "../live/seat";
import { isSameName, seatsNamed } from "./names";

interface SentJoin {
  invite: string;
  name: string;
  id: string;
}

interface SentRequest extends Seat {
  invite: string;
  id: string;
  /** Known once the server has answered. It works when the GM has approved. */
  token?: string;
}

interface Notes {
  join?: SentJoin | undefined;
  request?: SentRequest | undefined;
}

export type JoinOutcome = { token: string } | { lobby: Lobby; taken: Seat[] };

export type RequestOutcome = { status: "waiting" | "declined" } | { status: "approved"; token: string };

/** Whether the server answered that a secret is no good, as against not answering. */
export function isSecretRejected(error: unknown): boolean {
  return error instanceof HitpoolError && ["unauthorized", "forbidden", "not_found"].includes(error.code);
}

/** The token that this id once gave has been revoked since. */
function isIdSpent(error: unknown): boolean {
  return error instanceof HitpoolError && error.code === "conflict" && error.field === "id";
}

export class Entrance {
  /** What was last noted here, for a browser whose storage is blocked or full. */
  private unstored: Notes | undefined;

  /** @param device What the GM sees this device called. */
  constructor(
    private readonly server: string | URL,
    private readonly room: string,
    private readonly device: string,
    private readonly storage: Storage | undefined,
  ) {}

  /** The seat that this browser has asked for, in any of its tabs. */
  get requested(): Seat | undefined {
    return this.notes.request;
  }

  /** Joins, unless somebody at the table has that name by now. */
  async join(invite: string, name: string): Promise<JoinOutcome> {
    let sent = this.notes.join;
    // A join that is being repeated skips the check, because the seat of that name may be its own.
    if (sent?.invite !== invite || !isSameName(sent.name, name)) {
      const lobby = await new Api(this.server, invite).lobby(this.room);
      const taken = seatsNamed(lobby.seats, name);
      if (taken.length > 0) return { lobby, taken };
      sent = { invite, name, id: randomId() };
      this.note({ join: sent });
    }
    try {
      const { token } = await new Api(this.server).join(this.room, sent);
      this.note({ join: undefined });
      return { token };
    } catch (error) {
      if (isAnswer(error)) this.note({ join: undefined });
      if (isIdSpent(error)) return this.join(invite, name);
      throw error;
    }
  }

  /** Notes a request, which `check` sends. One that is open already stays, whichever seat it is for. */
  ask(invite: string, seat: Seat): void {
    if (!this.notes.request) this.note({ request: { ...seat, invite, id: randomId() } });
  }

  /** Sends the request if it has no answer yet, and says how it stands. A refusal ends the request. */
  async check(): Promise<RequestOutcome> {
    const { request } = this.notes;
    if (!request) return { status: "declined" };
    let { token } = request;
    try {
      token ??= await this.send(request);
      const { status } = await new Api(this.server, token).seatStatus(this.room);
      if (status === "waiting") return { status };
      this.end(request);
      return { status: "approved", token };
    } catch (error) {
      if (!isAnswer(error)) throw error;
      this.end(request);
      if (token || isIdSpent(error)) return { status: "declined" };
      throw error;
    }
  }

  /** Takes the request off the GM's screen. If the server can't be reached, the request stays open. */
  async withdraw(): Promise<void> {
    const { request } = this.notes;
    if (!request) return;
    try {
      // A request with no answer may have arrived all the same, and only its token can withdraw it.
      const token = request.token ?? (await this.send(request));
      await new Api(this.server, token).signOut(this.room);
    } catch (error) {
      if (!isAnswer(error)) throw error;
    }
    this.end(request);
  }

  private async send(request: SentRequest): Promise<string> {
    const { invite, member, id } = request;
    const body = { invite, member, id, label: this.device };
    const { token } = await new Api(this.server).requestSeat(this.room, body);
    if (this.notes.request?.id === id) this.note({ request: { ...request, token } });
    return token;
  }

  private end(request: SentRequest): void {
    if (this.notes.request?.id === request.id) this.note({ request: undefined });
  }

  private get key(): string {
    return `hitpool:entrance:${this.room}`;
  }

  private get notes(): Notes {
    return this.unstored ?? JSON.parse(this.storage?.getItem(this.key) ?? "{}");
  }

  private note(change: Notes): void {
    const notes = { ...this.notes, ...change };
    this.unstored = store(this.storage, this.key, JSON.stringify(notes)) ? undefined : notes;
  }
}

/** Whether the server has settled the matter, so that sending the same again is pointless. */
export function isAnswer(error: unknown): boolean {
  return (
    error instanceof HitpoolError && !["unreachable", "unavailable", "rate_limited"].includes(error.code)
  );
}
