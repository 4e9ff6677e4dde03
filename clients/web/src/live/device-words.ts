/** How a device that holds a seat is described. */

import type { Device } from "@hitpool/sdk";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const AGO = new Intl.RelativeTimeFormat("en");

function ago(elapsed: number): string {
  if (elapsed < MINUTE) return "just now";
  if (elapsed < HOUR) return AGO.format(-Math.floor(elapsed / MINUTE), "minute");
  if (elapsed < DAY) return AGO.format(-Math.floor(elapsed / HOUR), "hour");
  return AGO.format(-Math.floor(elapsed / DAY), "day");
}

export function isUsed({ online, last_seen }: Device): boolean {
  return online || last_seen !== undefined;
}

export function whenSeen({ online, current, last_seen }: Device, now: number): string {
  if (current) return "this device";
  if (online) return "online now";
  return last_seen === undefined ? "link not used yet" : `last seen ${ago(now - last_seen)}`;
}

/** `name` itself, or else "`name` 2", "`name` 3" and so on: the first that no token has. */
export function freeLabel(name: string, tokens: readonly { label: string }[]): string {
  const taken = new Set(tokens.map(({ label }) => label));
  let label = name;
  for (let number = 2; taken.has(label); number++) label = `${name} ${number}`;
  return label;
}
