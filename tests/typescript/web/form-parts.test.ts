import { expect, test } from "vitest";
import { differing } from "../../../clients/web/src/ui/draft";
import { namesFor } from "../../../clients/web/src/ui/field-names";

test.each([
  ["max_hp", ["max_hp"]],
  ["rolls[1]", ["rolls"]],
  ["commands[1].hp", ["hp"]],
  ["commands[12].pool.hp", ["pool.hp", "hp", "pool"]],
  ["commands[0]", []],
  [undefined, []],
])("an error about %s belongs to a control called one of %j", (field, names) => {
  expect(namesFor(field)).toEqual(names);
});

test("a draft's edits are only those that differ from what is current", () => {
  const current = { name: "Amy", maxHp: "23", hidden: true, tags: ["a"] };
  const typed = { name: "", maxHp: "23", hidden: false, tags: ["a"] };
  expect(differing(typed, current)).toEqual({ name: "", hidden: false });
});
