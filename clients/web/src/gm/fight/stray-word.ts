/** Tells a name that was typed outside Find from a run of shortcuts, so that its letters don't each act. */

/** Letters of a word follow each other within this time, and separate shortcuts seldom do. */
const NEXT_LETTER_MS = 350;
/** A or P picks a group, and the key that acts on it may follow at once. */
const PICK_AND_ACT = /^[ap][dehsx]$/;

export interface Letter {
  key: string;
  /** In milliseconds. */
  at: number;
}

/** Whether two letters in a row begin a word. The same letter twice, as in N N, is a shortcut repeated. */
export function beginsWord(first: Letter, second: Letter): boolean {
  const pair = (first.key + second.key).toLowerCase();
  return second.at - first.at <= NEXT_LETTER_MS && pair[0] !== pair[1] && !PICK_AND_ACT.test(pair);
}
