import { expect, test } from "vitest";
import { FACES_FIELD, facesIn } from "../../../clients/web/src/live/faces";

const accepted = new RegExp(`^(?:${FACES_FIELD.pattern})$`, "v");

test.each([
  ["5 6", [5, 6]],
  [" 2, 4+10 ", [2, 4, 10]],
  ["12", [12]],
])("the dice %j are %j", (typed, faces) => {
  expect(typed).toMatch(accepted);
  expect(facesIn(typed)).toEqual(faces);
});

test("a blank field has no faces", () => {
  expect(facesIn(" ")).toBeUndefined();
});

test.each(["2d8", "5.6", "5 -6", "five", "+"])("the field refuses %j, so it is not read in part", (typed) => {
  expect(typed).not.toMatch(accepted);
});
