/** The faces of real dice, as somebody typed them. The server checks how many there are, and their range. */

/** Attributes for their field, with which the browser refuses anything but numbers and what may part them. */
export const FACES_FIELD = {
  pattern: "[\\d\\s,+]*\\d[\\d\\s,+]*",
  title: "Numbers with spaces between them, such as 2 4",
};

/** Undefined if none were typed. Digits that stand together are one number, so "12" is never a 1 and a 2. */
export function facesIn(typed: string): number[] | undefined {
  return typed.match(/\d+/g)?.map(Number);
}
