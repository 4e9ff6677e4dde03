/** A connection to a real server, behind a network that fails. */
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { Api, type ConnectOptions } from "@hitpool/sdk";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import {
  createRoom,
  hit,
  installClock,
  installWindowEvents,
  isAllAnswered,
  isReconnecting,
  isStopped,
  MemoryStorage,
  open,
  openLive,
  roomBehindWifi,
  startServer,
  until,
} from "../support";

/** The GM's connection behind Wi-Fi, in a room where Vex has 1,000 HP. */
async function connectedGm(options: Partial<ConnectOptions> = {}) {
  const { room, wifi, seat } = await roomBehindWifi();
  const vex = await room.addHunter({ max_hp: 1000 });
  const connection = await openLive({ ...seat, ...options });
  return { room, wifi, seat, vex, connection, hitVex: (amount: number) => hit(connection, vex, amount) };
}

test("the view kept from updates equals a fresh snapshot", async () => {
  const { room, vex, connection, hitVex } = await connectedGm();
  const [ghoul] = await room.startFight({ count: 3, max_hp: 9 });
  await room.send({ type: "remove_creatures", creatures: [ghoul] });
  const answer = await hitVex(7);
  const { view, log, you } = connection.state;
  const fresh = await room.api.snapshot(room.id);
  expect(answer).toEqual({ action: log.at(-1)?.id, result: { amount: 7 } });
  expect({ view, log, you }).toStrictEqual({ view: fresh.view, log: fresh.log, you: fresh.you });
  expect(view?.creatures[vex]).toMatchObject({ hp: 993 });
});

test("commands whose answers were lost are resent in order, and count once", async () => {
  const { room, wifi, vex, connection, hitVex } = await connectedGm();
  wifi.dropReplies();
  const hits = [1, 2, 3].map(hitVex);
  await expect.poll(() => room.hp(vex)).toBe(994);
  wifi.refuse();
  await until(connection, isReconnecting);
  hits.push(hitVex(4), hitVex(5));
  wifi.heal();
  const answers = await Promise.all(hits);
  const lines = await room.lines("damage");
  expect(await room.hp(vex)).toBe(985);
  expect(lines).toMatchObject([1, 2, 3, 4, 5].map((amount) => ({ amount })));
  expect(answers).toMatchObject(lines.map(({ id }) => ({ action: id })));
});

test("what could never be answered is refused at once", async () => {
  const { room, wifi, vex, connection, hitVex } = await connectedGm();
  wifi.refuse();
  expect(await hitVex("é".repeat(33_000) as never)).toEqual({ code: "limit" });
  expect(await hitVex("\ud83d" as never)).toEqual({ code: "invalid" });
  for (let sent = 0; sent < 100; sent++) void hitVex(1);
  expect(await hitVex(1)).toEqual({ code: "limit" });
  wifi.heal();
  await until(connection, isAllAnswered);
  expect(await room.hp(vex)).toBe(900);
});

test("a refusal rejects, and the next command is accepted", async () => {
  const { hitVex } = await connectedGm();
  const outcomes = await Promise.all([hitVex("lots" as never), hitVex(2)]);
  expect(outcomes).toEqual([{ code: "invalid" }, { action: expect.any(String), result: { amount: 2 } }]);
});

test("a revoked token stops it for good", async () => {
  const clock = installClock();
  const raise = installWindowEvents();
  const { room, wifi } = await roomBehindWifi();
  const vex = await room.addHunter();
  const connection = await openLive({ ...room.spectator, server: wifi.url });
  await room.send({ type: "rotate_watch_token" });
  await until(connection, isStopped);
  const connectionsBefore = wifi.accepted;
  await clock.runFor(30_000);
  raise("online");
  expect(await hit(connection, vex, 1)).toEqual({ code: "closed" });
  // Any attempt to reconnect would have reached the network before this later connection does.
  await openLive({ ...room.gm, server: wifi.url });
  expect(wifi.accepted).toBe(connectionsBefore + 1);
});

test("timers that run a minute late do not drop a sound connection", async () => {
  const clock = installClock();
  const { connection, hitVex } = await connectedGm();
  const statuses = new Set<string>();
  connection.on("state", ({ status }) => statuses.add(status));
  for (let minute = 0; minute < 3; minute++) {
    clock.skip(60_000);
    await hitVex(1);
  }
  expect([...statuses]).toEqual(["live"]);
});

test("only old commands that the server lacks are held", async () => {
  const clock = installClock();
  const { room, wifi, vex, connection, hitVex } = await connectedGm({ storage: new MemoryStorage() });
  wifi.dropReplies();
  const hits = [hitVex(1)];
  await expect.poll(() => room.hp(vex)).toBe(999);
  wifi.refuse();
  hits.push(hitVex(20), hitVex(300));
  clock.skip(61_000);
  hits.push(hitVex(4));
  wifi.heal();
  const { held } = await until(connection, isAllAnswered);
  expect(held).toMatchObject([{ command: { amount: 20 } }, { command: { amount: 300 } }]);
  const [wanted = "", unwanted = ""] = held.map(({ id }) => id);
  connection.confirm(wanted);
  connection.discard(unwanted);
  expect(await Promise.all(hits)).toMatchObject([
    { result: { amount: 1 } },
    { result: { amount: 20 } },
    { code: "discarded" },
    { result: { amount: 4 } },
  ]);
  expect(await room.hp(vex)).toBe(975);
});

test("a stored command outlasts both a reload and a crash of the server", async () => {
  const server = await startServer();
  const room = await createRoom(server);
  const vex = await room.addHunter({ max_hp: 30 });
  const storage = new MemoryStorage();
  const beforeReload = await openLive({ ...room.gm, storage });
  await server.kill();
  void hit(beforeReload, vex, 4);
  beforeReload.close();
  const afterReload = open({ ...room.gm, storage });
  await server.start();
  await until(afterReload, isAllAnswered);
  expect(await room.hp(vex)).toBe(26);
  expect(storage.length).toBe(0);
});

test("a newer server's additions are harmless", async () => {
  const room = await createRoom();
  const vex = await room.addHunter();
  // It passes on the real server's frames, and slips in some of a later version after the snapshot.
  const newer = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => newer.close());
  let connections = 0;
  newer.on("connection", (client, { url = "" }) => {
    connections++;
    const real = new WebSocket(String(room.gm.server).replace("http", "ws") + url);
    const opened = once(real, "open");
    client.on("message", (bytes) => opened.then(() => real.send(String(bytes))));
    client.on("close", () => real.close());
    real.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.type !== "snapshot") return client.send(data);
      client.send(JSON.stringify({ ...frame, weather: "rain" }));
      client.send(JSON.stringify({ type: "thunder" }));
      client.send(JSON.stringify({ type: "update", changes: { maps: { m: { size: 3 } } }, log: [] }));
    };
  });
  await once(newer, "listening");
  const { port } = newer.address() as AddressInfo;
  const connection = await openLive({ ...room.gm, server: `http://127.0.0.1:${port}` });
  expect(await hit(connection, vex, 2)).toHaveProperty("result", { amount: 2 });
  expect(connection.state.view).toHaveProperty("maps", { m: { size: 3 } });
  expect(connections).toBe(1);
});

test("HTTP failures name their cause", async () => {
  const { wifi } = await roomBehindWifi();
  const api = new Api(wifi.url, "wrong");
  await expect(api.listRooms()).rejects.toMatchObject({ code: "unauthorized" });
  wifi.refuse();
  await expect(api.listRooms()).rejects.toMatchObject({
    code: "unreachable",
    message: expect.stringContaining(new URL(wifi.url).host),
  });
});
