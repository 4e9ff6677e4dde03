import { Api } from "@hitpool/sdk";
import { expect, test } from "vitest";
import { unusedLink } from "../../../clients/web/src/live/device-link";
import { gmToken } from "../../../clients/web/src/start/gm-token";
import { createRoom, MemoryStorage, openLive } from "../support";
import { HOST_KEY } from "../support/server";

test("the link for another device is the same one until it has been used or revoked", async () => {
  const room = await createRoom();
  const amy = await room.join("Amy");
  const storage = new MemoryStorage();
  const seat = { api: new Api(amy.server, amy.token), room: room.id };
  const link = () => unusedLink(seat, storage, { purpose: amy.member, label: "Another device" });
  const first = await link();
  expect((await link()).token).toBe(first.token);

  await openLive({ ...amy, token: first.token });
  await expect.poll(async () => (await link()).token).not.toBe(first.token);
  const second = await link();
  await room.send({ type: "revoke_token", token_id: second.token_id });
  expect((await link()).token).not.toBe(second.token);
  expect((await room.view()).members[amy.member]?.tokens).toHaveLength(3);
});

test("opening a room again gives the same token, until that is revoked", async () => {
  const room = await createRoom();
  const { server } = room.gm;
  const opening = { server, host: new Api(server, HOST_KEY), room: room.id, storage: new MemoryStorage() };
  const open = (remembered?: string) => gmToken({ ...opening, remembered });
  expect(await open(room.gm.token)).toBe(room.gm.token);
  const first = await open();
  expect(await open()).toBe(first);
  expect(await open((await room.join("Amy")).token)).toBe(first);

  await new Api(server, first).signOut(room.id);
  const second = await open(first);
  expect((await new Api(server, second).snapshot(room.id)).you.role).toBe("gm");
  expect((await room.view()).members[room.made.member]?.tokens).toHaveLength(2);
});
