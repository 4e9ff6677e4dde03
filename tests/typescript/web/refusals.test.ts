/** When the notice of a refusal goes by itself, on a real server. */
import type { Command } from "@hitpool/sdk";
import { expect, test, vi } from "vitest";
import { explain, problem } from "../../../clients/web/src/gm/fight/targeting";
import { untilUserGoesOn } from "../../../clients/web/src/ui/complaints";
import { MemoryStorage, roomBehindWifi } from "../support";
import { openTab } from "../support/tab";

const damage = (amount: number | string, target: string): Command => ({
  type: "damage",
  targets: [target],
  amount,
});
const STALE_NEXT: Command = { type: "next_turn", round: 9 };

async function table() {
  const { room, seat } = await roomBehindWifi();
  const vex = await room.addHunter();
  const [ghoul] = await room.startFight();
  const tab = openTab(seat, new MemoryStorage());
  await tab.settled();
  return { room, vex, ghoul, tab, labels: () => tab.refused().map(({ label }) => label) };
}

test("a refusal outlasts a failure and an action given before it came, and goes at the next success", async () => {
  const { vex, tab, labels } = await table();
  await Promise.all([tab.act(STALE_NEXT), tab.act(damage(1, vex))]);
  await tab.act(STALE_NEXT);
  expect(labels()).toEqual(["Next turn", "Next turn"]);
  await tab.act(damage(1, vex));
  expect(labels()).toEqual([]);
});

test("a refusal that a newer one has covered gets its turn on show", async () => {
  const { vex, tab, labels } = await table();
  await Promise.all([tab.act(STALE_NEXT), tab.act({ type: "delete_encounter", encounter: "gone" })]);
  await tab.act(damage(1, vex));
  expect(labels()).toEqual(["Next turn"]);
});

test("a hit that could not be read stays through other actions, until it is corrected", async () => {
  const { vex, ghoul, tab, labels } = await table();
  await tab.act(damage("2d", ghoul));
  await tab.act(damage(2, vex));
  await tab.act({ type: "heal", targets: [ghoul], amount: 2 });
  expect(labels()).toEqual(["2d damage to Ghoul"]);
  await tab.act(damage("2d4", ghoul));
  expect(labels()).toEqual([]);
});

test("of refused hits that are alike, one goes for each that is entered again", async () => {
  const { room, ghoul, tab, labels } = await table();
  await room.send({ type: "set_settings", player_damage: "approve" });
  const amy = openTab(await room.join("Amy"), new MemoryStorage());
  await amy.settled();
  for (let hits = 0; hits < 22; hits++) await amy.act(damage(1, ghoul));
  const waiting = Object.keys((await room.view()).hits);
  await tab.actAll(waiting.map((hit) => ({ type: "dismiss_hit", hit })));
  await amy.act(damage(5, ghoul));
  await amy.sendAgain(damage(1, ghoul));
  expect([labels(), amy.refused()]).toMatchObject([[], [{ code: "limit" }, { code: "limit" }]]);
  await amy.act(damage(1, ghoul));
  expect(amy.refused()).toHaveLength(1);
});

test("other complaints go with the first success of an action that was given after them", async () => {
  const { vex, tab } = await table();
  const withdraw = vi.fn();
  const earlier = tab.act(damage(1, vex));
  untilUserGoesOn(withdraw);
  explain("Pick a target first.");
  await earlier;
  await tab.act(STALE_NEXT);
  expect([withdraw.mock.calls.length, problem.value?.text]).toEqual([0, "Pick a target first."]);
  await tab.undoLast();
  await tab.act(damage(1, vex));
  expect([withdraw.mock.calls.length, problem.value]).toEqual([1, undefined]);
});

test("a refused hit on a horde names only a few of it, and says what will help", async () => {
  const { vex, tab } = await table();
  const gone = Array.from({ length: 200 }, (_, number) => `gone${number}`);
  await tab.act({ type: "damage", targets: [vex, ...gone], amount: 3, scale: { [vex]: 0.5 } });
  const [refusal] = tab.refused();
  expect(refusal?.label).toMatch(/^3 damage to Vex \(half\)(, a creature that has gone){6} and 194 more$/);
  expect(refusal?.message).toBe("The list of targets can have at most 200 entries. Take fewer at a time.");
});
