import { expect, onTestFinished, test, vi } from "vitest";
import { Entrance } from "../../../clients/web/src/join/entrance";
import { createRoom, MemoryStorage, type Room } from "../support";

/** Tabs of one browser share their storage. */
function tab(room: Room, storage: Storage | undefined = new MemoryStorage()): Entrance {
  return new Entrance(room.gm.server, room.id, "Android", storage);
}

/** The next POST reaches the server, and its answer is lost. */
function loseNextPostsAnswer(): void {
  const realFetch = fetch;
  const spy = vi.spyOn(globalThis, "fetch").mockImplementation(async (url, options) => {
    const response = await realFetch(url, options);
    if (options?.method !== "POST") return response;
    spy.mockRestore();
    throw new TypeError("The network went away");
  });
  onTestFinished(() => spy.mockRestore());
}

async function players(room: Room): Promise<string[]> {
  const members = Object.values((await room.view()).members);
  return members.filter(({ role }) => role !== "gm").map(({ name }) => name);
}

async function requestsFor(room: Room, member: string): Promise<string[]> {
  return (await room.view()).members[member]?.seat_requests?.map(({ token_id }) => token_id) ?? [];
}

async function roomWithAmy() {
  const room = await createRoom();
  const amy = { member: (await room.join("Amy")).member, name: "Amy" };
  return { room, amy, invite: room.made.invite };
}

test.each(["mary ann", " MARY   ANN ", "MaryAnn", "Mary\u00a0Ann\u200b", "Ｍary Ann"])(
  "%j leads to Mary Ann's seat",
  async (typed) => {
    const room = await createRoom();
    const { member } = await room.join("Mary Ann");
    expect(await tab(room).join(room.made.invite, typed)).toMatchObject({ taken: [{ member }] });
    expect(await players(room)).toEqual(["Mary Ann"]);
  },
);

test("a namesake joins by adding an initial", async () => {
  const { room, invite } = await roomWithAmy();
  expect(await tab(room).join(invite, "Amy B")).toHaveProperty("token");
  expect((await players(room)).sort()).toEqual(["Amy", "Amy B"]);
});

test("a join whose answer was lost gets its own seat, even from a new tab", async () => {
  const room = await createRoom();
  const storage = new MemoryStorage();
  loseNextPostsAnswer();
  await expect(tab(room, storage).join(room.made.invite, "Amy")).rejects.toMatchObject({
    code: "unreachable",
  });
  expect(await tab(room, storage).join(room.made.invite, "amy")).toHaveProperty("token");
  expect(await players(room)).toEqual(["Amy"]);
});

test("a join whose answer was lost starts afresh if the GM has removed that seat", async () => {
  const room = await createRoom();
  const entrance = tab(room);
  loseNextPostsAnswer();
  await expect(entrance.join(room.made.invite, "Amy")).rejects.toThrow();
  const [member] = Object.keys((await room.view()).members).filter((id) => id !== room.made.member);
  await room.send({ type: "remove_member", member: member as string });
  expect(await entrance.join(room.made.invite, "Amy")).toHaveProperty("token");
  expect(await players(room)).toEqual(["Amy"]);
});

test("asking again, after a lost answer or from another tab, gives the GM one prompt", async () => {
  const { room, amy, invite } = await roomWithAmy();
  const storage = new MemoryStorage();
  const [first, second] = [tab(room, storage), tab(room, storage)];
  first.ask(invite, amy);
  loseNextPostsAnswer();
  await expect(first.check()).rejects.toMatchObject({ code: "unreachable" });
  second.ask(invite, amy);
  expect(await second.check()).toEqual({ status: "waiting" });

  const requests = await requestsFor(room, amy.member);
  expect(requests).toHaveLength(1);
  await room.send({ type: "rotate_invite" });
  await room.send({ type: "approve_seat", token_id: requests[0] as string });
  expect(await tab(room, storage).check()).toMatchObject({ status: "approved" });
  expect(first.requested).toBeUndefined();
});

test("a request can be withdrawn though its answer was lost, and made again, with storage full", async () => {
  const { room, amy, invite } = await roomWithAmy();
  const storage = new MemoryStorage();
  storage.fill();
  const entrance = tab(room, storage);
  entrance.ask(invite, amy);
  loseNextPostsAnswer();
  await expect(entrance.check()).rejects.toThrow();
  await entrance.withdraw();
  expect(await requestsFor(room, amy.member)).toEqual([]);

  entrance.ask(invite, amy);
  expect(await entrance.check()).toEqual({ status: "waiting" });
});
