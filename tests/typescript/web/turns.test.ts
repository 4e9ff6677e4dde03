import { expect, test } from "vitest";
import { delayers, turnNote } from "../../../clients/web/src/live/turns";

const order = ["amy", "ben", "cho", "dee", "eve"];
const turns = { round: 1, order, paces: {}, current: "cho" };

test("the order notes who has acted, who is delaying and who is next", () => {
  const now = { ...turns, acted: ["amy"], delayed: ["ben"], coming: ["eve", "dee", "ben", "amy"] };
  expect(order.map((id) => turnNote(now, id))).toEqual(["Acted", "Delaying", undefined, undefined, "Next"]);
});

test("at the end of a round, the next may be somebody who is delaying or has acted", () => {
  expect(turnNote({ ...turns, delayed: ["ben"], coming: ["ben"] }, "ben")).toBe("Delaying, next");
  expect(turnNote({ ...turns, acted: ["amy"], coming: ["amy"] }, "amy")).toBe("Next");
});

test("one who fell while delaying is not offered the turn", () => {
  const now = { ...turns, delayed: ["amy", "ben", "dee"], coming: ["eve", "dee", "amy"] };
  expect(delayers(now)).toEqual(["dee", "amy"]);
});
