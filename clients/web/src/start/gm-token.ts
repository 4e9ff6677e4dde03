/** The token with which the host opens a room. However often a browser does so, it is one device of the GM's. */
import { Api, HitpoolError, randomId } from "@hitpool/sdk";
import { store } from "../live/seat";

interface Opening {
  server: string | URL;
  /** Has the host key. */
  host: Api;
  room: string;
  /** The token that the console last used in this browser. */
  remembered: string | undefined;
  storage: Storage | undefined;
}

/** Gives undefined for a token or an id that has been revoked. Any other failure proves nothing about it. */
function unlessRevoked(error: unknown): undefined {
  if (error instanceof HitpoolError && (error.code === "unauthorized" || error.field === "id")) return;
  throw error;
}

export async function gmToken({ server, host, room, remembered, storage }: Opening): Promise<string> {
  const isGms = async (token: string) =>
    (await new Api(server, token).snapshot(room).catch(unlessRevoked))?.you.role === "gm";
  const tokenFor = async (id: string) => (await host.createToken(room, { label: "Start page", id })).token;
  if (remembered && (await isGms(remembered))) return remembered;

  // The console remembers a token only once it has connected. Until then, the same id gives the same token.
  const key = `hitpool:opened:${room}`;
  const earlierId = storage?.getItem(key);
  const earlier = earlierId && (await tokenFor(earlierId).catch(unlessRevoked));
  if (earlier && (await isGms(earlier))) return earlier;

  const id = randomId();
  store(storage, key, id);
  return tokenFor(id);
}
