/**
 * The peer: what a careful team would write on Socket.IO for the same job.
 *
 * It keeps rooms in memory, awaits one Redis write for each command, and then emits to a GM's and a table's
 * audience through the Redis adapter. It checks no permission, and keeps no receipt, log or undo.
 */
import { randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { createAdapter } from "@socket.io/redis-adapter";
import Redis from "ioredis";
import { Server } from "socket.io";

const [port, redisUrl] = process.argv.slice(2);
const MAX_HP = 1_000_000;
const redis = new Redis(redisUrl, { enableAutoPipelining: true });
const http = createServer();
const io = new Server(http, {
  adapter: createAdapter(new Redis(redisUrl), new Redis(redisUrl)),
  transports: ["websocket"],
  perMessageDeflate: false,
  serveClient: false,
});
const rooms = new Map();

io.on("connection", (socket) => {
  const { room, member, role } = socket.handshake.auth;
  if (!rooms.has(room)) rooms.set(room, new Map());
  const creatures = rooms.get(room);
  socket.join(`${room}:${role === "gm" ? "gm" : "table"}`);
  socket.emit("snapshot", { type: "snapshot" });

  socket.on("damage", async ({ id, targets, amount }, acknowledge) => {
    const [target] = targets;
    const hp = (creatures.get(target)?.hp ?? MAX_HP) - amount;
    const name = "Ghoul 1";
    const ghoul = {
      kind: "horror",
      name,
      encounter: room,
      band: "hurt",
      hp,
      max_hp: MAX_HP,
      temp_hp: 0,
      hidden: false,
    };
    creatures.set(target, ghoul);
    await redis.hset(`peer:${room}`, target, JSON.stringify(ghoul));
    const action = randomBytes(9).toString("hex");
    const text = `${amount} damage to ${name}`;
    const line = {
      id: action,
      kind: "damage",
      at: Date.now(),
      by: member,
      by_name: "Player",
      text,
      targets,
      amount,
    };
    const secrets = { ...line, undoable: true, applied: { [target]: -amount } };
    io.to(`${room}:gm`).emit("update", {
      type: "update",
      changes: { creatures: { [target]: ghoul } },
      log: [secrets],
    });
    io.to(`${room}:table`).emit("update", { type: "update", changes: {}, log: [line] });
    acknowledge({ type: "ack", id, action, result: { amount } });
  });
});

http.listen({ port: Number(port), host: "127.0.0.1", backlog: 4096 }, () => console.log("listening"));
