/** Finds the seats whose name a person means, however they typed it. */
import type { Seat } from "@hitpool/sdk";

/** Spaces, and invisible characters such as those that come along with a pasted name. */
const BLANKS = /[\s\p{Cf}]/gu;

/** Going through upper case makes "ß" match "ss". */
function comparable(name: string): string {
  return name.normalize("NFKC").replace(BLANKS, "").toUpperCase();
}

export function isSameName(one: string, other: string): boolean {
  return comparable(one) === comparable(other);
}

export function seatsNamed(seats: readonly Seat[], name: string): Seat[] {
  return seats.filter((seat) => isSameName(seat.name, name));
}
