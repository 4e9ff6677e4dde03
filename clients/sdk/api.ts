/** The HTTP routes. Every failure is a `HitpoolError`. */
import { HitpoolError } from "./errors";
import type {
  Invitation,
  Join,
  Joined,
  Lobby,
  LogPage,
  NewToken,
  RoomList,
  RoomMade,
  SeatRequest,
  SeatStatus,
  Snapshot,
  TokenMade,
} from "./protocol";

const ANSWER_WITHIN_MS = 20_000;

/** The address of `path` under the API, keeping any path prefix that `server` has. */
export function apiUrl(server: string | URL, path: string): URL {
  const base = new URL(server);
  if (!base.pathname.endsWith("/")) base.pathname += "/";
  return new URL(`api/v1/${path}`, base);
}

export function roomPath(room: string): string {
  return `rooms/${encodeURIComponent(room)}`;
}

export class Api {
  /** @param secret A token, an invite or the host key: whichever the routes to be called need. */
  constructor(
    private readonly server: string | URL,
    private readonly secret?: string,
  ) {}

  createRoom(name: string): Promise<RoomMade> {
    return this.request("POST", "rooms", { name });
  }

  listRooms(): Promise<RoomList> {
    return this.request("GET", "rooms");
  }

  deleteRoom(room: string): Promise<void> {
    return this.request("DELETE", roomPath(room));
  }

  /** Retrying with the same random `id` makes no second member. */
  join(room: string, body: Join): Promise<Joined> {
    return this.request("POST", `${roomPath(room)}/join`, body);
  }

  /** The same seat, for another device. */
  createToken(room: string, body: NewToken): Promise<TokenMade> {
    return this.request("POST", `${roomPath(room)}/tokens`, body);
  }

  /** For a GM: the links to hand out, with their QR codes. */
  links(room: string): Promise<Invitation> {
    return this.request("GET", `${roomPath(room)}/links`);
  }

  /** With the invite: the room's name, and the seats that can be asked for. */
  lobby(room: string): Promise<Lobby> {
    return this.request("GET", `${roomPath(room)}/lobby`);
  }

  /** The token that this gives works once a GM has approved. */
  requestSeat(room: string, body: SeatRequest): Promise<TokenMade> {
    return this.request("POST", `${roomPath(room)}/seat-requests`, body);
  }

  /** With a seat request's token. One that was turned down is `unauthorized`. */
  seatStatus(room: string): Promise<SeatStatus> {
    return this.request("GET", `${roomPath(room)}/seat`);
  }

  snapshot(room: string): Promise<Snapshot> {
    return this.request("GET", roomPath(room));
  }

  /** One page, oldest first, of the lines before the given one. An empty page ends the log. */
  log(room: string, before?: string): Promise<LogPage> {
    const query = before === undefined ? "" : `?${new URLSearchParams({ before })}`;
    return this.request("GET", `${roomPath(room)}/log${query}`);
  }

  /** Any route under `/api/v1/`. A `Blob` is sent as it is, any other body as JSON. */
  async request<T>(method: string, path: string, body?: object): Promise<T> {
    const url = apiUrl(this.server, path);
    const upload = body instanceof Blob;
    const headers: Record<string, string> = {};
    if (this.secret) headers.Authorization = `Bearer ${this.secret}`;
    if (body && !upload) headers["Content-Type"] = "application/json";
    const patience = new AbortController();
    const timer = upload ? undefined : setTimeout(() => patience.abort(), ANSWER_WITHIN_MS);
    try {
      const response = await fetch(url, {
        method,
        headers,
        body: upload ? body : JSON.stringify(body),
        signal: patience.signal,
      });
      const answer = response.status === 204 ? undefined : await response.json();
      if (response.ok) return answer;
      if (answer.type === "error") throw new HitpoolError(answer.code, answer.message);
    } catch (error) {
      if (error instanceof HitpoolError) throw error;
    } finally {
      clearTimeout(timer);
    }
    // No answer, or one from something else, such as a tunnel's error page.
    throw new HitpoolError(
      "unreachable",
      `Hitpool at ${url.host} did not answer. Check your connection and that the server is running.`,
    );
  }
}
