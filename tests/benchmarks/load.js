/**
 * The clients, the same for every server: `node load.js PLAN.json`.
 *
 * It prints `start` and `stop` around what is to be measured, then its findings as JSON. With `untilStopped`, SIGUSR2 ends the sending. It fails unless every
 * client got every update, once. Socket.IO's framing is spoken directly, so that both cost this process alike.
 */
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

const plan = JSON.parse(readFileSync(process.argv[2], "utf8"));
const PATIENCE_MS = 60_000;
const DIALS_AT_ONCE = 200;
const RUN = Math.random().toString(36).slice(2);
const [UPDATE, ACK, BY] = ['"type":"update"', '"type":"ack"', '"by":"'].map((text) => Buffer.from(text));

const DIALECTS = {
  plain: {
    path: (room) => `/api/v1/rooms/${room}/ws`,
    hello: (seat) => JSON.stringify({ type: "hello", ...seat }),
    command: (fields) => JSON.stringify({ type: "damage", ...fields }),
  },
  socketio: {
    path: () => "/socket.io/?EIO=4&transport=websocket",
    hello: (seat, room) => `40${JSON.stringify({ ...seat, room })}`,
    command: (fields, count) => `42${count}${JSON.stringify(["damage", fields])}`,
  },
};
const dialect = DIALECTS[plan.dialect];

let live = 0;
let sent = 0;
let unanswered = 0;
let undelivered = 0;
let latencies = [];
let onAck = () => {};

class Client {
  /** For each command: when it was sent, and how many members have yet to see it. */
  flights = [];
  /** How many updates have come from each sender. */
  heard = new Map();
  failures = 0;

  constructor(room, seat) {
    Object.assign(this, { room, seat });
  }

  dial() {
    const socket = new WebSocket(plan.url + dialect.path(this.room.id), {
      perMessageDeflate: false,
      skipUTF8Validation: true,
    });
    this.socket = socket;
    socket.on("open", () => socket.send(dialect.hello(this.seat, this.room.id)));
    socket.on("message", (data) => this.receive(data));
    socket.on("error", () => {});
    socket.on("close", (code) => {
      if (!plan.idle) throw new Error(`A connection closed with ${code}`);
      live -= this.live ? 1 : 0;
      this.live = false;
      // The same backoff as the real clients.
      setTimeout(() => this.dial(), Math.min(200 * 2 ** this.failures++, 3000) * (0.5 + Math.random() / 2));
    });
  }

  receive(data) {
    if (!this.live && data.includes('"type":"snapshot"')) {
      Object.assign(this, { live: true, failures: 0 });
      live += 1;
    } else if (data.includes(UPDATE)) {
      const at = data.indexOf(BY) + BY.length;
      const sender = this.room.senders.get(data.toString("latin1", at, data.indexOf('"', at)));
      const count = this.heard.get(sender) ?? 0;
      const flight = sender.flights[count]; // an update too many throws here
      this.heard.set(sender, count + 1);
      undelivered -= 1;
      if (--flight.unseen === 0) latencies.push(performance.now() - flight.at);
    } else if (data.includes(ACK)) {
      unanswered -= 1;
      onAck(this);
    } else if (data.length === 1)
      this.socket.send("3"); // Socket.IO's ping
    else if (data.includes('"type":"error"')) throw new Error(String(data));
  }

  hit() {
    const { targets, clients } = this.room;
    const count = this.flights.push({ at: performance.now(), unseen: clients.length });
    sent += 1;
    unanswered += 1;
    undelivered += clients.length;
    const fields = {
      id: `${RUN}-${sent}`,
      targets: [targets[(sent * 7919) % targets.length]],
      amount: plan.amounts ? plan.amounts[sent % plan.amounts.length] : 1 + (sent % 9),
    };
    this.socket.send(dialect.command(fields, count));
  }
}

async function until(condition, what) {
  const deadline = performance.now() + PATIENCE_MS;
  while (!condition()) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await sleep(2);
  }
}

/** Sends at `plan.rate` a second, or else as fast as the answers come. Then waits for every delivery. */
async function play(commands) {
  const [first, started] = [sent, performance.now()];
  let last = first + commands;
  process.once("SIGUSR2", () => {
    last = sent;
  });
  if (plan.rate) {
    const senders = rooms.flatMap((room) => [...room.senders.values()]);
    while (sent < last) {
      const due = Math.min(last, first + ((performance.now() - started) * plan.rate) / 1000);
      while (sent < due) senders[(sent * 7919) % senders.length].hit();
      await sleep(1);
    }
  } else {
    const next = ({ senders }) => [...senders.values()][sent % senders.size];
    onAck = (client) => sent < last && (plan.oneAtATime ? next(client.room) : client).hit();
    for (const room of rooms)
      for (const client of plan.oneAtATime ? [next(room)] : room.senders.values()) client.hit();
  }
  await until(() => sent >= last && !unanswered && !undelivered, "every client to get every update");
  return (performance.now() - started) / 1000;
}

const rooms = plan.rooms.map((room) => {
  room.clients = room.seats.map((seat) => new Client(room, seat));
  room.senders = new Map(
    room.clients.filter(({ seat }) => seat.member).map((each) => [each.seat.member, each]),
  );
  return room;
});
const clients = rooms.flatMap((room) => room.clients);
for (const [index, client] of clients.entries()) {
  await until(() => index - live < DIALS_AT_ONCE, "connections");
  client.dial();
}
await until(() => live === clients.length, "connections");

if (plan.idle) {
  console.log("start");
  await until(() => live === 0, "the server to be stopped");
  await until(() => live === clients.length, "everybody to come back");
  console.log("stop\n{}");
} else {
  await play(plan.warmUp);
  latencies = [];
  console.log("start");
  const seconds = await play(plan.untilStopped ? Infinity : plan.commands);
  console.log("stop");
  latencies.sort((a, b) => a - b);
  const percentile = (share) => latencies[Math.floor(share * (latencies.length - 1))];
  console.log(
    JSON.stringify({
      commands: latencies.length,
      seconds,
      p50: percentile(0.5),
      p99: percentile(0.99),
      slowest: percentile(1),
    }),
  );
}
process.exit(0);
