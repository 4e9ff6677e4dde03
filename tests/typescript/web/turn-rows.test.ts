import type { TurnsView, View } from "@hitpool/sdk";
import { expect, test } from "vitest";
import { creatures } from "../../../clients/web/src/live/table";
import {
  awaitingPace,
  isLed,
  rowTitle,
  showsAsActing,
  soonestFirst,
  turnRows,
} from "../../../clients/web/src/live/turns";

const enemy = (name: string, more = {}) => ({ kind: "horror", name, life: "up", ...more });
const hunter = (name: string, more = {}) => ({ kind: "hunter", name, life: "up", owner: name, ...more });
const enemies = {
  lair: enemy("Lair", { no_hp: true }),
  g1: enemy("Goblin 1", { life: "dead" }),
  g2: enemy("Goblin 2"),
  wolf: enemy("Wolf"),
  r1: enemy("Rat 1", { squad: "rats" }),
  r2: enemy("Rat 2", { squad: "rats" }),
  ogre: enemy("Ogre 1", { life: "dead" }),
};
const party = {
  amy: hunter("Amy"),
  bo: hunter("Bo"),
  cy: hunter("Cy", { life: "dead" }),
  mule: hunter("Mule", { owner: undefined }),
};
const turns: TurnsView = {
  round: 1,
  order: ["lair", "amy", "g1", "ogre", "r1"],
  paces: { amy: 17 },
  current: "g1",
  coming: ["r1", "lair", "amy"],
  acted: ["lair", "amy"],
  led: ["amy"],
  groups: { g1: ["g1", "g2", "wolf"] },
};
const view = {
  room: { party: Object.keys(party), encounter: "fight" },
  creatures: { ...party, ...enemies },
  encounters: { fight: { creatures: Object.keys(enemies), turns } },
} as unknown as View;

test("a group or a squad is one row, which counts those that stand", () => {
  const rows = turnRows(view);
  expect(rows.map(rowTitle)).toEqual(["Lair", "Amy", "Goblin + Wolf", "Ogre 1", "Rat ×2"]);
  expect(rows).toMatchObject([
    { hasNoHp: true, hasActed: true },
    { hasNoHp: false, pace: 17 },
    { isCurrent: true, isFallen: false },
    { isFallen: true },
    { isNext: true, hasActed: false },
  ]);
  const tiles = creatures(view, ["wolf", "g1", "r1"]);
  expect(tiles.map((tile) => showsAsActing(turns, [tile]))).toEqual([true, false, false]);
});

test("a list that is too long for a display starts from whoever acts", () => {
  expect(soonestFirst(turnRows(view), turns).map(({ id }) => id)).toEqual(["g1", "r1", "lair", "amy"]);
});

test("only a living character with a player and no initiative is waited for", () => {
  expect(awaitingPace(view).map(({ id }) => id)).toEqual(["bo"]);
});

test("only those whom the view names are led by a tabletop", () => {
  expect(["amy", "bo"].map((id) => isLed(view, id))).toEqual([true, false]);
});
