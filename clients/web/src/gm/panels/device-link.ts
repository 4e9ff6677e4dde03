/**
 * Links that give another device a seat. Each is a lasting key to the room, so the same one is handed out
 * again until a device has used it.
 */

import { HitpoolError, randomId, type TokenMade } from "@hitpool/sdk";
import { type Live, storage, store } from "../../live";
import { hasConnected } from "./device-words";

/** The server gives the same token again for the same request `id`. */
interface Asked {
  id: string;
  /** Absent until the server has answered. */
  token_id?: string;
}

/** `purpose` tells apart the links that may be out at once, such as one for each seat. */
export async function unusedLink(
  { api, room }: Live,
  purpose: string,
  wanted: { label: string; member?: string },
): Promise<TokenMade> {
  const key = `hitpool:unused-link:${room}:${purpose}`;
  const keep = (asked: Asked): boolean => store(storage(), key, JSON.stringify(asked));
  const ask = async (asked: Asked): Promise<TokenMade> => {
    keep(asked);
    const made = await api.createToken(room, { ...wanted, id: asked.id });
    keep({ id: asked.id, token_id: made.token_id });
    return made;
  };

  const before: Asked | null = JSON.parse(storage()?.getItem(key) ?? "null");
  if (before?.token_id) {
    const { devices } = await api.devices(room);
    const device = devices.find(({ token_id }) => token_id === before.token_id);
    if (!device || hasConnected(device)) return ask({ id: randomId() });
  }
  return ask(before ?? { id: randomId() }).catch((error) => {
    const revoked = error instanceof HitpoolError && error.field === "id";
    if (!revoked) throw error;
    return ask({ id: randomId() });
  });
}
