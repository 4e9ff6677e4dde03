import { expect, test } from "vitest";
import { counted, named, tallied } from "../../../clients/web/src/gm/words";
import { numberIn } from "../../../clients/web/src/live/amount";
import { capitalised } from "../../../clients/web/src/live/words";

const creatures = (...names: string[]) => names.map((name) => ({ name }));

test("only a count of one is singular", () => {
  expect([0, 1, 2].map((count) => counted(count, "row"))).toEqual(["0 rows", "1 row", "2 rows"]);
  expect(counted(3, "enemy", "enemies")).toBe("3 enemies");
});

test("up to three creatures are named, and more are counted", () => {
  expect(named(creatures("Vex", "Moss", "Rat"))).toBe("Vex, Moss, Rat");
  expect(named(creatures("Vex", "Moss", "Rat", "Bat"))).toBe("4 creatures");
});

test("capitalising changes the first letter alone", () => {
  expect(["elite HP", ""].map(capitalised)).toEqual(["Elite HP", ""]);
});

test("an empty field has no number, and a typed zero does", () => {
  expect([undefined, "", "  ", "0", " -2 "].map(numberIn)).toEqual([undefined, undefined, undefined, 0, -2]);
});

test("numbered copies are folded together, and a lone one keeps its number", () => {
  const cast = creatures("Ghoul 1", "Abbot", "Ghoul 2", "Rat 3");
  expect(tallied(cast)).toBe("2\u00a0×\u00a0Ghoul, Abbot, Rat 3");
  const crowd = [..."ABCDEFGHIJKLL"].map((name) => ({ name }));
  expect(tallied(crowd)).toBe("A, B, C, D, E, F, G, H, I, J and 3 more");
});
