/** What the console makes of a fight that follows a tabletop's combat. */
import type { State } from "@hitpool/sdk";
import { expect, test } from "vitest";
import { absenceNote, whyFixed } from "../../../clients/web/src/gm/fight/turn-list/led";
import { yetToRoll } from "../../../clients/web/src/gm/fight/turn-list/rolling";
import { rowsIn } from "../../../clients/web/src/gm/fight/turn-list/rows";
import type { Creature, Room } from "../../../clients/web/src/gm/room";
import { leaderOf, newDrift } from "../../../clients/web/src/gm/tabletops/following";
import { nextToUndo } from "../../../clients/web/src/live/undo";

const TABLETOP = "foundry:world";
const COMBATANTS = ["Ogre", "Rat"];

/** The combat follows `first`. Links outlast a creature's removal, as they do on the server. */
function roomWith({
  enemies = COMBATANTS,
  placed = enemies,
  running = "first",
  mode = "individual",
  tabs = ["tab"],
  combatId = "combat",
}: {
  enemies?: string[];
  placed?: string[];
  running?: string | null;
  mode?: string;
  tabs?: string[];
  combatId?: string;
} = {}): Room {
  const present = enemies.map((id) => ({ id, name: id, kind: "horror", life: "up" }) as Creature);
  const turns = { round: 1, order: placed, paces: {}, coming: placed };
  const fight = running ? { mode, creatures: enemies, turns } : undefined;
  const combat = {
    id: combatId,
    encounter: "first",
    order: COMBATANTS.map((id) => ({ ref: `token ${id}` })),
  };
  const creatures = Object.fromEntries(present.map((one) => [one.id, one]));
  const links = [
    ...COMBATANTS.map((id) => ({ tabletop: TABLETOP, ref: `token ${id}`, creature: id })),
    { tabletop: TABLETOP, ref: "token Imp", creature: "Imp" },
    { tabletop: "owlbear:room", ref: "token Rat", creature: "Imp" },
  ];
  return {
    view: {
      room: { party: [], encounter: running ?? undefined },
      encounters: running ? { [running]: fight } : {},
      creatures,
      links: { ...links },
      writers: { writer: { tabletop: TABLETOP, tab: "tab", combat } },
    },
    fight,
    game: { turn_order: "ranked" },
    live: { unsettled: { value: [] }, tabs: { value: tabs } },
    present: fight ? present : [],
    withoutHp: [],
    creatures: (ids: string[]) => ids.map((id) => creatures[id]),
  } as unknown as Room;
}

test("a tabletop leads only the fight that follows it, and only while its tab is connected", () => {
  expect(leaderOf(roomWith())).toEqual({ product: "Foundry", combatants: new Set(COMBATANTS) });
  for (const facts of [{ tabs: [] }, { running: "second" }, { running: null }]) {
    expect(leaderOf(roomWith(facts))).toBeUndefined();
  }
});

test("combatants' places are fixed, and any other row is marked, though its token is linked", () => {
  const marks = (room: Room) =>
    rowsIn(room).map((row) => [!!whyFixed(room, row), absenceNote(leaderOf(room), row)]);
  const enemies = ["Ogre", "Imp"];
  expect(marks(roomWith({ enemies }))).toEqual([
    [true, undefined],
    [false, "Not in Foundry"],
  ]);
  expect(marks(roomWith({ enemies, tabs: [] }))).toEqual([
    [false, undefined],
    [false, undefined],
  ]);
});

test("no roll is offered for a combatant", () => {
  const room = roomWith({ enemies: ["Ogre", "Rat", "Imp"], placed: ["Ogre"] });
  expect(yetToRoll(room).map(({ id }) => id)).toEqual(["Imp"]);
});

test("a combatant that the fight lacks is a drift, and so is a fight that no longer runs", () => {
  expect(newDrift(roomWith({ enemies: [...COMBATANTS, "Imp"] }), [])).toBeUndefined();
  expect(newDrift(roomWith({ enemies: ["Ogre", "Imp"] }), [])).toMatchObject({
    tabletop: TABLETOP,
    missing: 1,
  });
  for (const running of [null, "second"]) {
    expect(newDrift(roomWith({ running }), [])).toMatchObject({ tabletop: TABLETOP, missing: undefined });
  }
});

test("there is no drift without a tab, or in a Collective HP fight", () => {
  expect(newDrift(roomWith({ running: null, tabs: [] }), [])).toBeUndefined();
  for (const running of ["first", "second"]) {
    expect(newDrift(roomWith({ enemies: [], running, mode: "collective" }), [])).toBeUndefined();
  }
});

test("a dismissed drift stays so until something else differs", () => {
  const causes = (room: Room) => newDrift(room, [])?.causes ?? [];
  const [lacksOne, lacksBoth] = [roomWith({ enemies: ["Ogre"] }), roomWith({ enemies: [] })];
  const ended = roomWith({ running: null });
  expect(newDrift(lacksOne, causes(lacksOne))).toBeUndefined();
  expect(newDrift(lacksOne, causes(lacksBoth))).toBeUndefined();
  expect(newDrift(lacksBoth, causes(lacksOne))?.missing).toBe(2);
  expect(newDrift(ended, causes(lacksBoth))).toBeDefined();
  expect(newDrift(roomWith({ running: "second" }), causes(ended))).toBeUndefined();
  expect(newDrift(roomWith({ running: null, combatId: "next" }), causes(ended))).toBeDefined();
});

test("Undo passes over lines that only mirror a tabletop", () => {
  const offered = (...kinds: string[]) => {
    const log = kinds.map((kind) => ({ id: kind, kind, undoable: true }));
    return nextToUndo({ waiting: [], log, you: { role: "gm" } } as unknown as State).line?.id;
  };
  expect(offered("damage", "sync_tokens", "sync_combat")).toBe("damage");
  expect(offered("damage", "sync_hp")).toBe("sync_hp");
  expect(offered("sync_combat")).toBeUndefined();
});
