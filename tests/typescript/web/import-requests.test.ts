import { HitpoolError, type Import, type Row } from "@hitpool/sdk";
import { expect, test } from "vitest";
import {
  type Arrived,
  BYTES_PER_REQUEST,
  nothingArrived,
  ROWS_PER_REQUEST,
  sendImport,
  undoCommands,
  undoImport,
} from "../../../clients/web/src/gm/import/requests";
import { type Room, roomOf } from "../support";

type Request = Omit<Import, "type">;

const HERO: Row = { name: "Isa", kind: "hunter", count: 1, max_hp: 20 };

function beasts(length: number): Row[] {
  return Array.from({ length }, (_, n) => ({ name: `Beast no.${n}`, kind: "horror", count: 1, max_hp: 9 }));
}

async function entriesIn(room: Room): Promise<number> {
  const file = await room.api.request<{ sheets: unknown[] }>("GET", `rooms/${room.id}/bestiary.json`);
  return file.sheets.length;
}

/** Tries an import whose second request arrives but is never answered. Gives what was known to have arrived. */
async function failedTry(room: Room, whole: Request): Promise<Arrived> {
  let soFar = nothingArrived();
  let requests = 0;
  const post = async (request: Request) => {
    const ack = await room.api.importRows(room.id, request);
    if (++requests === 2) throw new HitpoolError("unreachable", "No answer.");
    return ack;
  };
  const sending = sendImport(post, whole, soFar, (arrived) => {
    soFar = arrived;
  });
  await expect(sending).rejects.toThrow("No answer.");
  return soFar;
}

function retry(room: Room, whole: Request, earlier: Arrived): Promise<Arrived> {
  return sendImport(
    (request) => room.api.importRows(room.id, request),
    whole,
    earlier,
    () => {},
  );
}

test("a second try doubles nothing, and its undo takes back all that both tries added", async () => {
  const room = await roomOf("plain");
  const whole: Request = { id: "a", into: "bestiary", rows: [...beasts(550), HERO] };
  const arrived = await retry(room, whole, await failedTry(room, whole));
  expect([arrived.creatures.length, arrived.entries.length, arrived.alreadyHad]).toEqual([1, 550, 0]);
  expect(await entriesIn(room)).toBe(550);

  const commands = undoCommands(arrived);
  expect(commands.map(({ type }) => type)).toEqual(["undo", "delete_entries", "delete_entries"]);
  expect(await undoImport((command) => room.send(command), commands)).toBe(true);
  expect(await entriesIn(room)).toBe(0);
});

test("rows that were changed between tries still arrive, and what the bestiary has is counted", async () => {
  const room = await roomOf("plain");
  const rows = beasts(2 * ROWS_PER_REQUEST + 5);
  const earlier = await failedTry(room, { id: "a", into: "bestiary", rows });
  const arrived = await retry(room, { id: "a", into: "bestiary", rows: rows.slice(1) }, earlier);
  expect([await entriesIn(room), arrived.alreadyHad]).toEqual([rows.length, 2 * ROWS_PER_REQUEST - 1]);
});

/** Each is 40 KB in UTF-8, and a third of that in characters. */
function wordyBeasts(length: number): Row[] {
  const traits = ["A", "B", "C", "D"].map((name) => ({ name, text: "竜".repeat(3333) }));
  return beasts(length).map((row) => ({ ...row, traits }));
}

test("long rows go in parts of bounded size, and a second try gets the first's answers", async () => {
  const room = await roomOf("plain");
  const whole: Request = { id: "a", into: "bestiary", rows: wordyBeasts(30) };
  const sizes: number[] = [];
  const post = (request: Request) => {
    sizes.push(new TextEncoder().encode(JSON.stringify(request.rows)).length);
    return room.api.importRows(room.id, request);
  };
  const arrived = await sendImport(post, whole, await failedTry(room, whole), () => {});
  expect([sizes.length, Math.max(...sizes) < BYTES_PER_REQUEST]).toEqual([3, true]);
  expect([arrived.entries.length, arrived.alreadyHad, await entriesIn(room)]).toEqual([30, 0, 30]);
});

test("creatures that are too much for one action are refused with advice, and fewer then arrive", async () => {
  const room = await roomOf("plain");
  const whole: Request = { id: "a", into: "encounter", rows: wordyBeasts(110) };
  await expect(retry(room, whole, nothingArrived())).rejects.toThrow(/^Nothing was imported.*untick some/);
  const arrived = await retry(room, { ...whole, rows: whole.rows.slice(0, 3) }, nothingArrived());
  expect([arrived.creatures.length, await entriesIn(room)]).toEqual([3, 3]);
});
