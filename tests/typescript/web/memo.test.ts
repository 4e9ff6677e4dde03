/** What decides whether a row is redrawn. */
import { expect, test } from "vitest";
import { areEqual } from "../../../clients/web/src/ui/memo";

test("arrays and plain objects are compared by content, at any depth", () => {
  const row = () => ({ id: "a", members: [{ hp: 3, statuses: [{ name: "Prone" }] }] });
  expect(areEqual(row(), row())).toBe(true);
  expect(areEqual(row(), { ...row(), members: [{ hp: 3, statuses: [{ name: "Stunned" }] }] })).toBe(false);
});

test.each([
  ["an added key", { hp: 3 }, { hp: 3, temp_hp: 1 }],
  ["an added item", ["a"], ["a", "b"]],
  ["another order", ["a", "b"], ["b", "a"]],
  ["an array for an object", [], {}],
  ["nothing for an object", undefined, {}],
  ["another set", new Set(["a"]), new Set(["b"])],
  ["another function", () => 1, () => 1],
])("%s is a change, either way round", (_, one, other) => {
  expect([areEqual(one, other), areEqual(other, one)]).toEqual([false, false]);
});
