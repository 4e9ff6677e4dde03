import { beforeEach, describe, expect, test } from "vitest";
import { pickRunTo } from "../../../clients/web/src/gm/fight/run";
import {
  amount,
  clearTargeting,
  cycleScale,
  ignored,
  isRollAtNobody,
  pickAll,
  preparedHit,
  problem,
  scaleField,
  search,
  sourceIn,
  targetScales,
  targetsIn,
  togglePick,
  uncredited,
  withDefenseSwitched,
} from "../../../clients/web/src/gm/fight/targeting";
import type { Creature, Room } from "../../../clients/web/src/gm/room";

const creature = (name: string, kind = "horror", life = "up") => ({ id: name, name, kind, life }) as Creature;
const PRESENT = [
  creature("Amy", "hunter"),
  creature("Ben", "hunter", "down"),
  ...["Ghoul", "Ghoul 2", "Ghoul 21", "Elder Ghast"].map((name) => creature(name)),
];
const gameWith = (scales: number[]) => ({ scales: scales.map((scale) => ({ scale, name: "" })) });
const namesOf = (creatures: readonly Creature[]) => creatures.map(({ name }) => name);

function room({ turnOf = "Amy", unsettled = [] as object[] } = {}): Room {
  const live = { unsettled: { value: unsettled } };
  return { present: PRESENT, fight: { turns: { current: turnOf } }, live } as unknown as Room;
}

beforeEach(clearTargeting);

describe("targets", () => {
  test("a second press drops one, and one that has left the fight is no target", () => {
    for (const id of ["Ghoul", "Amy", "Gone", "Amy"]) togglePick(id);
    expect(namesOf(targetsIn(room()))).toEqual(["Ghoul"]);
  });

  test.each([
    [
      [0.5, 2],
      [0.5, 2, 1],
    ],
    [
      [0, 0.25, 0.5, 2],
      [0.5, 2, 0.25, 0, 1],
    ],
    [[2], [2, 1]],
  ])("with the scales %j, presses step through %j", (scales, steps) => {
    togglePick("Ghoul");
    const reached = steps.map(() => {
      cycleScale("Ghoul", gameWith(scales));
      return targetScales.value.get("Ghoul");
    });
    expect(reached).toEqual(steps);
  });

  test("several are picked together unless all are, and then dropped together", () => {
    togglePick("Ghoul");
    togglePick("Ghoul", "Ghoul 2");
    expect(namesOf(targetsIn(room()))).toEqual(["Ghoul", "Ghoul 2"]);
    togglePick("Ghoul", "Ghoul 2");
    expect(targetsIn(room())).toEqual([]);
  });

  test("picking everybody keeps the scales already set, and only those are sent", () => {
    cycleScale("Ghoul", gameWith([0.5]));
    pickAll(PRESENT);
    expect(targetsIn(room())).toEqual(PRESENT);
    expect(scaleField(targetScales.value)).toEqual({ Ghoul: 0.5 });
  });

  test("clearing leaves nothing for the next action", () => {
    togglePick("Ghoul");
    amount.value = "7";
    search.value = "gh";
    uncredited.value = true;
    clearTargeting();
    expect([targetScales.value.size, amount.value, search.value, uncredited.value]).toEqual([
      0,
      "",
      "",
      false,
    ]);
  });
});

describe("the prepared hit", () => {
  test("leaves out a defence only for those who are still targets, and only this once", () => {
    togglePick("Ghoul", "Ghoul 2", "Ghoul 21");
    amount.value = " 8 fire ";
    const off = withDefenseSwitched({}, ["Ghoul", "Ghoul 2", "Ghoul 21"], "immunity fire", false);
    ignored.value = withDefenseSwitched(off, ["Ghoul 2"], "immunity fire", true);
    togglePick("Ghoul 21");
    expect(preparedHit(room())).toEqual({
      type: "damage",
      targets: ["Ghoul", "Ghoul 2"],
      amount: "8 fire",
      scale: {},
      ignore: { Ghoul: ["immunity fire"] },
      source: "Amy",
    });
    clearTargeting();
    expect(ignored.value).toEqual({});
  });

  test.each([
    ["4d6kh3", true],
    ["/roll d20", true],
    ["7", false],
    ["7 cold", false],
    ["8d6 fire dex 15", false],
  ])("with no target, whether %j is a roll at nobody is %j", (typed, isRoll) => {
    amount.value = typed;
    expect(isRollAtNobody(room())).toBe(isRoll);
  });
});

describe("the source of the damage", () => {
  beforeEach(() => togglePick("Ghoul"));

  test("is the creature whose turn it is, if every target is on the other side", () => {
    expect(sourceIn(room())?.name).toBe("Amy");
    expect(sourceIn(room({ turnOf: "Ghoul 2" }))).toBeUndefined();
    togglePick("Ben");
    expect(sourceIn(room())).toBeUndefined();
  });

  test("is never a creature that is down", () => {
    expect(sourceIn(room({ turnOf: "Ben" }))).toBeUndefined();
  });

  test.each(["next_turn", "previous_turn", "delay_turn", "give_turn"])(
    "is nobody while %s is on its way",
    (type) => {
      expect(sourceIn(room({ unsettled: [{ type }] }))).toBeUndefined();
    },
  );

  test("is nobody once the GM has said so", () => {
    uncredited.value = true;
    expect(sourceIn(room())).toBeUndefined();
  });
});

describe("a run picked with Shift", () => {
  const shown = [
    creature("Amy", "hunter"),
    creature("Ben", "hunter", "dying"),
    creature("Ghoul", "horror", "dead"),
    creature("Ogre"),
    { ...creature("Rat 1", "horror", "dead"), squad: "rats" } as Creature,
    { ...creature("Rat 2"), squad: "rats" } as Creature,
    creature("Imp 1", "monster", "dead"),
    creature("Imp 2", "monster"),
  ];
  const picked = () => [...targetScales.value.keys()].sort();

  test.each([
    ["Amy", "Ogre"],
    ["Ogre", "Amy"],
  ])("from %s to %s has the downed too", (from, to) => {
    pickRunTo(from, shown);
    pickRunTo(to, shown);
    expect([picked(), problem.value]).toEqual([["Amy", "Ben", "Ghoul", "Ogre"], undefined]);
  });

  test("begins at the latest pick, and names the fallen that would spoil a hit", () => {
    for (const id of ["Amy", "Ogre"]) togglePick(id);
    pickRunTo("Imp 2", shown);
    expect(picked()).toEqual(["Amy", "Imp 2", "Ogre", "Rat 2"]);
    expect(problem.value?.text).toBe("Left out, as fallen: Rat 1, Imp 1.");
  });
});
