/** How the join page gets to a player's seat: with a new token, or with one that this browser has kept. */
import { Api, HitpoolError, type Lobby } from "@hitpool/sdk";
import { forgetSeat, rememberedSeat, rememberSeat, roomId, serverUrl } from "../live/seat";
import { isSecretRejected } from "./entrance";

/** Settles only as the page goes, so that the button stays busy while a slow line loads the next page. */
export function openSeat(token: string): Promise<unknown> {
  rememberSeat("play", roomId(), token);
  location.replace(new URL(`play/${roomId()}#${new URLSearchParams({ token })}`, serverUrl()));
  return new Promise((resolve) => addEventListener("pagehide", resolve));
}

/** Goes straight to the seat that this browser holds, if it still works. Otherwise gives the lobby. */
export async function resumeSeatOrFetchLobby(invite: string | undefined): Promise<Lobby | undefined> {
  const token = rememberedSeat("play");
  if (token) {
    try {
      await new Api(serverUrl(), token).snapshot(roomId());
      await openSeat(token);
      return undefined;
    } catch (error) {
      if (!isSecretRejected(error)) throw error;
      forgetSeat("play", roomId(), token);
    }
  }
  if (!invite) throw new HitpoolError("unauthorized", "The link has no invite.");
  return new Api(serverUrl(), invite).lobby(roomId());
}
