/**
 * A display's address is meant to be bookmarked, so the display link's token goes back into it. A member's token
 * must not: everybody can see the screen, and whoever next picks up the remote would have the seat.
 */
import { forgetSeat, type Live, rememberSeat } from "../live";

export function settleAddress(live: Live, token: string): void {
  const stopTrying = live.status.subscribe(async (status) => {
    if (status !== "live") return;
    const answer = await live.api.devices(live.room).catch(() => undefined);
    if (!answer) return;
    stopTrying();
    // The display link belongs to no seat, so it has no devices.
    if (answer.devices.length === 0) keepDisplayLink(live, token);
    else await giveUpMembersToken(live, token);
  });
}

function keepDisplayLink({ room }: Live, token: string): void {
  rememberSeat("watch", room, token);
  history.replaceState(history.state, "", `#${new URLSearchParams({ token })}`);
}

/** A GM's token is swapped for the display link. A player's can't be, so it lasts only as long as this tab. */
async function giveUpMembersToken({ api, room }: Live, token: string): Promise<void> {
  history.replaceState(history.state, "", location.pathname + location.search);
  forgetSeat("watch", room, token, ["localStorage"]);
  const links = await api.links(room).catch(() => undefined);
  if (links) location.replace(new URL(links.watch).hash);
}
