/**
 * Links that give another device a seat. Each is a lasting key to the room, so the same one is handed out
 * again until a device has used it.
 */
import { type Api, HitpoolError, type NewToken, randomId, type TokenMade } from "@hitpool/sdk";
import { isUsed } from "./device-words";
import { store } from "./seat-storage";

interface Wanted extends Omit<NewToken, "id"> {
  /** Tells apart the links that may be out at once, such as one for each seat. */
  purpose: string;
}

function unlessRevoked(error: unknown): undefined {
  if (!(error instanceof HitpoolError && error.field === "id")) throw error;
}

/** Only the link's id is stored. With this device's token, the server turns it into the same link again. */
export async function unusedLink(
  { api, room }: { api: Api; room: string },
  storage: Storage | undefined,
  { purpose, ...wanted }: Wanted,
): Promise<TokenMade> {
  const linkFor = (id: string) => api.createToken(room, { ...wanted, id });
  const key = `hitpool:unused-link:${room}:${purpose}`;
  const earlierId = storage?.getItem(key);
  const earlier = earlierId && (await linkFor(earlierId).catch(unlessRevoked));
  if (earlier) {
    const { devices } = await api.devices(room);
    if (devices.some((device) => device.token_id === earlier.token_id && !isUsed(device))) return earlier;
  }
  const id = randomId();
  store(storage, key, id);
  return linkFor(id);
}
