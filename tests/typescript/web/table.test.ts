/** Reading a spectator's view, as a real server gives it. */
import type { View } from "@hitpool/sdk";
import { expect, test } from "vitest";
import { creatures, fight, horrors, names, party } from "../../../clients/web/src/live/table";
import { createRoom, openLive, type Room } from "../support";

async function tableView(room: Room): Promise<View> {
  return (await openLive(room.spectator)).state.view as View;
}

test("the party and the enemies in sight come in the server's order, each with its id", async () => {
  const room = await createRoom();
  const hunters = [await room.addHunter({ name: "Vex" }), await room.addHunter({ name: "Moss" })];
  const [hidden, ...inSight] = await room.startFight({ count: 4 });
  await room.send({ type: "edit_creature", creature: hidden, hidden: true });
  const view = await tableView(room);
  expect(party(view).map(({ id }) => id)).toEqual(hunters);
  expect(horrors(view).map(({ id }) => id)).toEqual(inSight);
  expect(fight(view)).toMatchObject({ id: view.room.encounter, name: "The nave" });
});

test("between fights there are no enemies", async () => {
  const view = await tableView(await createRoom());
  expect(fight(view)).toBeUndefined();
  expect(horrors(view)).toEqual([]);
});

test("a creature that has gone is left out of lists, but not out of a sentence", async () => {
  const room = await createRoom();
  const vex = await room.addHunter({ name: "Vex" });
  const view = await tableView(room);
  expect(creatures(view, ["gone", vex])).toMatchObject([{ id: vex, name: "Vex" }]);
  expect(names(view, [vex, "gone"])).toBe("Vex, a creature that has gone");
});
