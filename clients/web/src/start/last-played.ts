/** Orders the host's rooms by when they were last played, and says when that was. */
import type { RoomName } from "@hitpool/sdk";

const DAY_MS = 86_400_000;
const DAYS_IN_WORDS = 7;
const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** Rooms that were never played come last. */
export function mostRecentFirst(rooms: readonly RoomName[]): RoomName[] {
  return [...rooms].sort(
    (one, other) => (other.last_played ?? 0) - (one.last_played ?? 0) || one.name.localeCompare(other.name),
  );
}

function startOfDay(time: number): number {
  return new Date(time).setHours(0, 0, 0, 0);
}

export function lastPlayed(at: number | undefined, now = Date.now()): string {
  if (at === undefined) return "Not played yet";
  // Rounded, because the day on which the clocks change is not 24 hours long. The server's clock may be ahead.
  const days = Math.max(0, Math.round((startOfDay(now) - startOfDay(at)) / DAY_MS));
  return `Last played ${days < DAYS_IN_WORDS ? RELATIVE.format(-days, "day") : DATE.format(at)}`;
}
