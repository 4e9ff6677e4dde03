/** Getting a tabletop connected: its link, why it may be blocked, and which token is which creature. */
import { HitpoolError } from "../errors";

export interface SeatLink {
  server: string;
  room: string;
  token: string;
}

/** Reads a GM's, player's or display link. */
export function parseLink(link: string): SeatLink {
  if (/\/(manifest|module)\.json$/.test(link.trim()))
    throw new HitpoolError(
      "invalid",
      "That address only installs Hitpool. Paste the pairing link from Tabletops in the console, or a player’s own link.",
    );
  if (/#invite=/.test(link))
    throw new HitpoolError(
      "invalid",
      "That is the invite for players. Paste the pairing link from Tabletops in the console.",
    );
  const [, server, room, token] =
    link.trim().match(/^(https?:\/\/[^#?]+)\/(?:gm|play|watch)\/([^/#?]+)[^#]*#token=([^&\s]+)$/) ?? [];
  if (!server || !room || !token)
    throw new HitpoolError("invalid", "That is not a whole Hitpool link. Copy it again, up to the end.");
  return { server, room, token };
}

const PAGE_OF_ROOM = /\/(?:gm|play|watch|join)\/([^/]+)$/;
const INSTALL_FILE = /\/(?:foundry\/module\.(?:json|zip)|owlbear\/manifest\.json)$/;

/** The server that a pasted text names: its bare address, an install address, or any link of this room. */
export function parseAddress(pasted: string, room: string): string {
  const url = webAddress(pasted.trim());
  if (!url)
    throw new HitpoolError(
      "invalid",
      "That is not an address. Paste a whole one, which starts with http, such as the invite.",
    );
  const path = url.pathname.replace(/\/+$/, "");
  const [, linkedRoom = room] = path.match(PAGE_OF_ROOM) ?? [];
  if (linkedRoom !== room)
    throw new HitpoolError("invalid", "That link is for another room. To change rooms, unpair first.");
  return url.origin + path.replace(PAGE_OF_ROOM, "").replace(INSTALL_FILE, "");
}

function webAddress(text: string): URL | undefined {
  if (!/^https?:\/\/\S+$/i.test(text)) return undefined;
  try {
    const url = new URL(text);
    // "https://one.example@other.example" looks like the first host, and leads to the second.
    return url.username || url.password ? undefined : url;
  } catch {
    return undefined;
  }
}

const LOCAL_HOST = /^(localhost|\[::1\]|127\.|10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)|\.local$/;

/**
 * The likely cause when a page cannot connect. A browser doesn't say when it is the one that refuses: to the
 * page, that looks like a server that is down.
 */
export function whyUnreachable(server: string, page: string = location.href): string {
  const [to, from] = [new URL(server), new URL(page)];
  const check = `Check that Hitpool is running at ${to.origin}.`;
  const tunnel = "press Go online in Hitpool, and paste a link with its https address";
  if (LOCAL_HOST.test(to.hostname) && !LOCAL_HOST.test(from.hostname))
    return from.protocol === "https:"
      ? `${check} If it is, the browser is probably blocking it: allow local network access in this site's settings, or ${tunnel}.`
      : `${check} If it is, the browser is probably blocking a public http page from your local network: ${tunnel}.`;
  if (from.protocol === "https:" && to.protocol === "http:")
    return `The browser is probably blocking it, as this page is https and Hitpool is plain http: ${tunnel}.`;
  return check;
}

/** "Ghoul" for "Ghoul 2", "Ghoul2" and "Ghoul (2)", which are the ways that tabletops number their tokens. */
export function withoutTokenNumber(name: string): string {
  return name.replace(/\s*\(?\d+\)?$/, "");
}

/** Pairs each token with a creature of its name, if one is left: an exact name first, then "Ghoul" with "Ghoul 2". */
export function matchByName(
  tokens: readonly { ref: string; name: string }[],
  creatures: readonly { id: string; name: string }[],
): { ref: string; creature: string }[] {
  const exact = (name: string) => name.trim().toLowerCase();
  const unnumbered = (name: string) => withoutTokenNumber(exact(name));
  const matched = new Map<string, string>();
  const free = new Set(creatures);
  for (const key of [exact, unnumbered]) {
    for (const { ref, name } of tokens) {
      const creature = matched.has(ref) ? undefined : [...free].find((each) => key(each.name) === key(name));
      if (creature && free.delete(creature)) matched.set(ref, creature.id);
    }
  }
  return [...matched].map(([ref, creature]) => ({ ref, creature }));
}
