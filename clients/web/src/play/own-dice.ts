/** The faces of real dice, as a player typed them. The server checks how many there are, and their range. */
import { HitpoolError } from "@hitpool/sdk";

/** Undefined if none were typed. Digits that stand together are one number, so "12" is never a 1 and a 2. */
export function facesIn(text: string): number[] | undefined {
  const faces = text.normalize("NFKC").match(/[^\s,+]+/g);
  const unreadable = faces?.find((face) => !/^\d{1,3}$/.test(face));
  if (unreadable) {
    const message = `“${unreadable}” is not a die’s face. Put a space between the dice, as in 5 6.`;
    throw new HitpoolError("invalid", message, "rolls");
  }
  return faces?.map(Number);
}
