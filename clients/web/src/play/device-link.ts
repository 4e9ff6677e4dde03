/** The link that puts a seat on another device. A link lasts for ever, so none is made while one lies unused. */
import { type Api, type Device, HitpoolError, randomId, type TokenMade } from "@hitpool/sdk";
import { store } from "../live/seat";

export function isUsed(device: Device): boolean {
  return device.online || device.last_seen !== undefined;
}

function unlessRevoked(error: unknown): undefined {
  if (!(error instanceof HitpoolError && error.field === "id")) throw error;
}

/** Only the link's id is stored. With this device's token, the server turns it into the same link again. */
export async function unusedLink(api: Api, room: string, storage: Storage | undefined): Promise<TokenMade> {
  const linkFor = (id: string) => api.createToken(room, { label: "Another device", id });
  const key = `hitpool:device-link:${room}`;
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
