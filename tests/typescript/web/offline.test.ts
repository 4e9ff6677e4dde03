/** What the pages do with their actions, on a real server behind a network that fails. */
import type { Command, State } from "@hitpool/sdk";
import { expect, test } from "vitest";
import { remainderOf } from "../../../clients/web/src/live/remaining";
import { fight } from "../../../clients/web/src/live/table";
import {
  installClock,
  isLive,
  isReconnecting,
  MemoryStorage,
  open,
  roomBehindWifi,
  type Server,
  startServer,
  until,
} from "../support";
import { openTab } from "../support/tab";

const damage = (amount: number, ...targets: string[]): Command => ({ type: "damage", targets, amount });

/** The GM's tab during the first turn of a fight between Vex (100 HP) and five Ghouls (30 HP). */
async function midFight(server?: Server) {
  const { room, wifi, seat } = await roomBehindWifi(server);
  const vex = await room.addHunter({ max_hp: 100 });
  const ghouls = await room.startFight({ count: 5 });
  await room.send({ type: "roll_pace" });
  await room.send({ type: "next_turn", round: 0 });
  const storage = new MemoryStorage();
  const tab = openTab(seat, storage);
  await tab.settled();
  const turns = async () => fight(await room.view())?.turns;
  return {
    room,
    wifi,
    seat,
    storage,
    vex,
    ghouls,
    tab,
    anotherTab: () => openTab(seat, storage),
    amounts: async () => (await room.lines("damage")).map(({ amount }) => amount),
    turnsTaken: async () => (await turns())?.acted?.length ?? 0,
    moveElsewhere: async () => room.send({ type: "next_turn", round: 1, creature: (await turns())?.current }),
    async goOffline() {
      wifi.refuse();
      await until(tab.connection, isReconnecting);
    },
  };
}

test("a held action makes newer ones wait, and keeps its place once it is confirmed", async () => {
  const clock = installClock();
  const { room, wifi, vex, tab, goOffline } = await midFight();
  await goOffline();
  void tab.act({ type: "set_hp", creature: vex, hp: 50 });
  clock.skip(61_000);
  void tab.act(damage(7, vex));
  wifi.heal();
  const { held, waiting } = await until(tab.connection, isLive);
  expect(waiting.map(({ label }) => label)).toEqual(["Set Vex to 50 HP", "7 damage to Vex"]);
  tab.connection.confirm(held[0]?.id ?? "");
  await tab.settled();
  expect(await room.hp(vex)).toBe(43);
});

test("an action over the rate limit is tried again, and is not overtaken", async () => {
  const { vex, tab, amounts } = await midFight(await startServer({ rateLimit: 3 }));
  const hits = Array.from({ length: 13 }, (_, index) => index + 1);
  await Promise.all(hits.map((amount) => tab.act(damage(amount, vex))));
  expect([await amounts(), tab.refused()]).toEqual([hits, []]);
});

test("offline, Undo drops the unsent hit, and then walks back through the log", async () => {
  const { room, wifi, vex, tab, amounts, goOffline } = await midFight();
  for (const amount of [1, 2, 4]) await tab.act(damage(amount, vex));
  await goOffline();
  void tab.act(damage(8, vex));
  expect(tab.lastAction.value).toEqual({ text: "8 damage to Vex", waiting: true });
  for (let presses = 0; presses < 3; presses++) await tab.undoLast();
  expect(tab.lastAction.value).toEqual({ text: expect.stringContaining("1 damage"), waiting: false });
  wifi.heal();
  await tab.settled();
  expect([await room.hp(vex), await amounts(), tab.refused()]).toEqual([99, [1, 2, 4], []]);
});

test.each(["dropReplies", "blackhole"] as const)(
  "the undo of a hit that may have arrived outlasts a reload (%s)",
  async (fault) => {
    const { room, wifi, vex, tab, anotherTab } = await midFight();
    await tab.act(damage(1, vex));
    wifi[fault]();
    void tab.act(damage(20, vex));
    await expect.poll(() => room.hp(vex)).toBe(fault === "blackhole" ? 99 : 79);
    void tab.undoLast();
    tab.connection.close();
    wifi.heal();
    const reloaded = anotherTab();
    await reloaded.settled();
    expect([await room.hp(vex), reloaded.refused()]).toEqual([99, []]);
  },
);

test("the undo of a hit that is then refused undoes nothing, and leaves no notice", async () => {
  const { room, wifi, vex, tab } = await midFight();
  await tab.act(damage(1, vex));
  wifi.dropReplies();
  void tab.act(damage(20, "nobody"));
  void tab.undoLast();
  wifi.heal();
  wifi.cut();
  await tab.settled();
  expect([await room.hp(vex), await room.lines("undo"), tab.refused()]).toEqual([99, [], []]);
});

test("an old hit that was taken back and never arrived is dropped without a question", async () => {
  const clock = installClock();
  const { wifi, vex, tab, amounts, goOffline } = await midFight();
  wifi.blackhole();
  void tab.act(damage(20, vex));
  void tab.undoLast();
  await goOffline();
  clock.skip(61_000);
  wifi.heal();
  expect((await until(tab.connection, isLive)).waiting).toEqual([]);
  expect(await amounts()).toEqual([]);
});

test("a hit that one tab takes back is not sent by the tab that gave it", async () => {
  const { wifi, vex, tab, anotherTab, amounts, goOffline } = await midFight();
  await goOffline();
  for (const amount of [1, 20]) void tab.act(damage(amount, vex));
  const other = anotherTab();
  await other.undoLast();
  other.connection.close();
  wifi.heal();
  await tab.settled();
  expect(await amounts()).toEqual([1]);
});

test("an undo given in one tab is sent by the tab that gets the hit's answer", async () => {
  const { room, wifi, vex, tab, anotherTab, amounts, goOffline } = await midFight();
  wifi.blackhole();
  void tab.act(damage(20, vex));
  await goOffline();
  const other = anotherTab();
  void other.undoLast();
  other.connection.close();
  wifi.heal();
  await tab.settled();
  expect([await room.hp(vex), await amounts()]).toEqual([100, [20]]);
});

test("a player's Undo never skips their newest action for an older one", async () => {
  const { room, ghouls } = await midFight();
  const amy = openTab(await room.join("Amy"), new MemoryStorage());
  await amy.settled();
  const hunter = (await amy.act({ type: "add_hunter", name: "Moss" }))?.result.creature ?? "";
  await amy.act(damage(2, hunter));
  expect(amy.lastAction.value?.text).toContain("2 damage to Moss");
  await amy.act(damage(3, ghouls[0]));
  expect(amy.lastAction.value).toBeUndefined();
});

test("three presses of Next move three turns, over a lost answer and a reload into two tabs", async () => {
  const { wifi, vex, tab, anotherTab, turnsTaken } = await midFight();
  const before = await turnsTaken();
  wifi.dropReplies();
  void tab.moveTurn({ type: "next_turn" });
  void tab.act(damage(1, vex));
  for (let presses = 0; presses < 2; presses++) void tab.moveTurn({ type: "next_turn" });
  await expect.poll(turnsTaken).toBe(before + 1);
  tab.connection.close();
  wifi.heal();
  const tabs = [anotherTab(), anotherTab()];
  await Promise.all(tabs.map(({ settled }) => settled()));
  expect([await turnsTaken(), ...tabs.map(({ refused }) => refused())]).toEqual([before + 3, [], []]);
});

test("waiting Nexts stop at status damage that falls due on the way", async () => {
  const { room, vex, ghouls, wifi, tab, turnsTaken, goOffline } = await midFight();
  await room.send({ type: "add_status", targets: [vex, ...ghouls], name: "Bleeding" });
  const before = await turnsTaken();
  await goOffline();
  for (let presses = 0; presses < 2; presses++) void tab.moveTurn({ type: "next_turn" });
  wifi.heal();
  await tab.settled();
  expect(await turnsTaken()).toBe(before + 1);
  await expect.poll(tab.refused).toMatchObject([{ message: expect.stringContaining("status damage") }]);
});

test("a Next behind an undo of Next starts from the turn that the undo leaves", async () => {
  const { tab, turnsTaken } = await midFight();
  const before = await turnsTaken();
  await tab.moveTurn({ type: "next_turn" });
  await Promise.all([tab.undoLast(), tab.moveTurn({ type: "next_turn" })]);
  expect([await turnsTaken(), tab.refused()]).toEqual([before + 1, []]);
});

test.each(["before", "after"])(
  "waiting Nexts stop if another device moves the turn %s the first",
  async (when) => {
    const { wifi, tab, turnsTaken, moveElsewhere } = await midFight();
    const ownMoves = when === "after" ? 1 : 0;
    const before = await turnsTaken();
    if (when === "after") wifi.dropReplies();
    else wifi.blackhole();
    for (let presses = 0; presses < 3; presses++) void tab.moveTurn({ type: "next_turn" });
    await expect.poll(turnsTaken).toBe(before + ownMoves);
    await moveElsewhere();
    wifi.heal();
    wifi.cut();
    await tab.settled();
    expect(await turnsTaken()).toBe(before + ownMoves + 1);
    await expect
      .poll(tab.refused)
      .toMatchObject(Array(3 - ownMoves).fill({ label: "Next turn", code: "conflict" }));
  },
);

test("a refused hit names its removed target after reloads, and can go to the one that remains", async () => {
  const { room, wifi, ghouls, tab, anotherTab, goOffline } = await midFight();
  const [gone, left = ""] = ghouls;
  await goOffline();
  void tab.act({
    type: "damage",
    targets: [gone, left],
    amount: 8,
    scale: { [gone]: 2, [left]: 0.5 },
    source: gone,
  });
  tab.connection.close();
  await room.send({ type: "remove_creatures", creatures: [gone] });
  wifi.heal();
  await anotherTab().settled();
  const [refusal] = anotherTab().refused();
  expect(refusal?.label).toBe("8 damage to Ghoul 1 (double), Ghoul 2 (half)");
  const remainder = remainderOf(refusal?.command as Command, await room.view());
  expect(remainder).toMatchObject({ targets: [left], isWhole: false });
  await room.send(remainder?.command as Command);
  expect(await room.hp(left)).toBe(26);
});

test("a refused batch is told in words, and what remains leaves out the parts about the gone", async () => {
  const { room, wifi, ghouls, tab, goOffline } = await midFight();
  const hides = ghouls.map((creature): Command => ({ type: "edit_creature", creature, hidden: true }));
  await goOffline();
  const answer = tab.actAll(hides);
  await room.send({ type: "remove_creatures", creatures: [ghouls[0]] });
  wifi.heal();
  await answer;
  const [refusal] = tab.refused();
  expect(refusal?.label).toBe("Hide Ghoul 1; Hide Ghoul 2; Hide Ghoul 3; Hide Ghoul 4; and 1 more");
  const view = await room.view();
  expect(remainderOf(refusal?.command as Command, view)?.command).toEqual({
    type: "batch",
    commands: hides.slice(1),
  });
  expect(remainderOf(hides[0] as Command, view)).toBeUndefined();
});

test("a refusal that its form has shown gets no notice", async () => {
  const { vex, tab } = await midFight();
  const fields: unknown[] = [];
  await tab.act({ type: "edit_creature", creature: vex, max_hp: -1 }, ({ field }) => fields.push(field) > 0);
  expect([fields, tab.refused()]).toEqual([["max_hp"], []]);
});

test("the view is kept apart from any hit, for its own seat, until that is erased", async () => {
  const clock = installClock();
  const { room, seat, storage, vex, tab, anotherTab, goOffline } = await midFight();
  tab.keptView.flush();
  const before = tab.kept.read("view");
  await tab.act(damage(5, vex));
  expect(tab.kept.read("view")).toEqual(before);
  await clock.runFor(3_000);
  await goOffline();

  const viewOf = async ({ connection }: typeof tab) => (await until(connection, isReconnecting)).view;
  expect((await viewOf(anotherTab()))?.creatures[vex]).toMatchObject({ hp: 95 });
  expect(await viewOf(openTab({ ...seat, token: room.spectator.token }, storage))).toBeUndefined();
  tab.kept.erase();
  expect(await viewOf(anotherTab())).toBeUndefined();
});

test("a view that was kept before rooms had games is not shown", async () => {
  const { tab, anotherTab, goOffline } = await midFight();
  await goOffline();
  tab.keptView.flush();
  const { view, ...rest } = tab.kept.read<Required<State>>("view") as Required<State>;
  tab.kept.write("view", {
    ...rest,
    view: { ...view, room: { ...view.room, game: undefined }, prompts: undefined },
  });
  expect((await until(anotherTab().connection, isReconnecting)).view).toBeUndefined();
});

test("watching with a GM's token gets the table's view, and leaves the GM's waiting actions alone", async () => {
  const { wifi, seat, storage, vex, tab, anotherTab, amounts, goOffline } = await midFight();
  await goOffline();
  void tab.act(damage(5, vex));
  tab.connection.close();
  wifi.heal();
  const { you, waiting } = await until(open({ ...seat, storage, watch: true }), isLive);
  expect([you, waiting]).toEqual([{ role: "spectator" }, []]);
  await anotherTab().settled();
  expect(await amounts()).toEqual([5]);
});

test("abandoning a seat erases its waiting actions", async () => {
  const { vex, tab, anotherTab, goOffline } = await midFight();
  await goOffline();
  void tab.act(damage(5, vex));
  tab.connection.abandon();
  expect(anotherTab().connection.state.waiting).toEqual([]);
});

test("dismissing every hit passes over one that was approved meanwhile, and one undo brings the rest back", async () => {
  const { room, wifi, ghouls, tab, goOffline } = await midFight();
  await room.send({ type: "set_settings", player_damage: "approve" });
  const amy = openTab(await room.join("Amy"), new MemoryStorage());
  await amy.settled();
  for (const amount of [1, 2, 4]) await amy.act(damage(amount, ghouls[0]));
  const waiting = async () => fight(await room.view())?.hits ?? [];
  const [approved = "", ...others] = await waiting();
  await goOffline();
  const answer = tab.actAll([approved, ...others].map((hit) => ({ type: "dismiss_hit", hit })));
  await room.send({ type: "approve_hit", hit: approved });
  wifi.heal();
  await answer;
  await tab.settled();
  expect([await waiting(), tab.refused()]).toEqual([[], []]);
  await tab.undoLast();
  expect([await waiting(), await room.hp(ghouls[0])]).toEqual([others, 29]);
});
