import { expect, test } from "vitest";
import { commandsFor } from "../../../clients/web/src/gm/creatures/edit-fields";
import { classCalled, newestOfEachClass } from "../../../clients/web/src/gm/creatures/monster-classes";
import type { Creature } from "../../../clients/web/src/gm/room";

const ghoul = { id: "g", kind: "horror", name: "Ghoul", hp: 9, max_hp: 9, level: "1", cm: 2 } as Creature;
const edit = { type: "edit_creature", creature: "g" };

test("a maximum or CM that is untouched, or typed back as it was, is not sent", () => {
  expect(commandsFor(ghoul, { maxHp: "12" })).toEqual([{ ...edit, max_hp: 12 }]);
  expect(commandsFor(ghoul, { name: "Ghast", maxHp: "9", cm: "2" })).toEqual([{ ...edit, name: "Ghast" }]);
  expect(commandsFor(ghoul, { maxHp: "09", cm: "2" })).toEqual([]);
});

test("with a new level, the CM is sent only if it was typed", () => {
  expect(commandsFor(ghoul, { level: "3" })).toEqual([{ ...edit, level: "3" }]);
  expect(commandsFor(ghoul, { level: "3", cm: "2" })).toEqual([{ ...edit, level: "3", cm: 2 }]);
});

test("a class is found in any case, and has the figures of its newest monster", () => {
  const monster = (name: string, worth: number) => ({ kind: "monster", class: name, worth }) as Creature;
  const classes = newestOfEachClass([monster("Knight", 3), monster("Großwolf", 2), monster("Knight", 4)]);
  expect(classes.map((each) => each.class)).toEqual(["Knight", "Großwolf"]);
  const worths = [" kNIGHT ", "grosswolf", "Knight Captain"].map((name) => classCalled(name, classes)?.worth);
  expect(worths).toEqual([4, 2, undefined]);
});
