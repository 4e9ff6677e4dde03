import type { Command } from "@hitpool/sdk";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { encode, Outbox } from "../../../clients/sdk/outbox";
import { MemoryStorage } from "../support";

beforeEach(() => void vi.useFakeTimers({ now: 1_000 }));
afterEach(() => void vi.useRealTimers());

const damage = (amount: number): Command => ({ type: "damage", targets: ["vex"], amount });
const announce = (text: string): Command => ({ type: "announce", text });
const commandsIn = (outbox: Outbox) => outbox.list().map(({ command }) => command);
const refusal = (code: string) => expect.objectContaining({ code });

test("a reload finds the commands in order, whatever order the storage lists them in", () => {
  const storage = new MemoryStorage();
  const before = new Outbox("seat:", storage);
  for (const amount of [1, 2]) before.add(damage(amount));
  vi.advanceTimersByTime(1);
  new Outbox("seat:", storage).add(damage(3));
  const reversed = Object.assign(new MemoryStorage(), Object.fromEntries(Object.entries(storage).reverse()));
  expect(commandsIn(new Outbox("seat:", reversed))).toEqual([1, 2, 3].map(damage));
});

test("another seat's commands and damaged entries are passed over", () => {
  const storage = new MemoryStorage();
  new Outbox("other:", storage).add(damage(9));
  for (const text of ["{", "null", '{"id":"x"}', '{"command":{"type":"rest"}}'])
    storage.setItem(`seat:${text}`, text);
  const kept = new Outbox("seat:", storage).add(damage(1));
  expect(new Outbox("seat:", storage).list()).toEqual([kept]);
});

test("changing a command after adding it does not change what is sent", () => {
  const targets = ["vex"];
  const pending = new Outbox("seat:").add({ type: "damage", targets, amount: 4 });
  targets.push("moss");
  expect(JSON.parse(encode(pending))).toEqual({ ...damage(4), id: pending.id });
});

test("with full storage, a command is still kept in memory", () => {
  const storage = new MemoryStorage();
  storage.fill();
  const outbox = new Outbox("seat:", storage);
  outbox.add(damage(1));
  expect(outbox.syncWithOtherTabs()).toEqual([]);
  expect(commandsIn(outbox)).toEqual([damage(1)]);
});

test("a command that its first tab has had answered is not for the second to send", () => {
  const storage = new MemoryStorage();
  const first = new Outbox("seat:", storage);
  const answered = first.add(damage(1));
  first.add(damage(2));
  const second = new Outbox("seat:", storage);
  first.remove(answered.id);
  expect(second.syncWithOtherTabs()).toEqual([answered]);
});

test("a renewed command keeps its id and its place, and its new time outlasts a reload", () => {
  const storage = new MemoryStorage();
  const outbox = new Outbox("seat:", storage);
  const [first, second] = [outbox.add(damage(1)), outbox.add(damage(2))];
  vi.setSystemTime(90_000);
  outbox.renew(first.id);
  expect(outbox.list()).toMatchObject([{ id: first.id, at: 90_000 }, second]);
  expect(new Outbox("seat:", storage).list()).toEqual(outbox.list());
});

test("the order outlasts a clock that is set back", () => {
  const storage = new MemoryStorage();
  new Outbox("seat:", storage).add(damage(1));
  vi.setSystemTime(10);
  new Outbox("seat:", storage).add(damage(2));
  expect(commandsIn(new Outbox("seat:", storage))).toEqual([1, 2].map(damage));
});

test("commands stored by the last release keep their order, and may have been sent", () => {
  const storage = new MemoryStorage();
  for (const [id, serial] of Object.entries({ second: 1, first: 0 }))
    storage.setItem(`seat:${id}`, JSON.stringify({ id, command: damage(1), at: 500, serial }));
  expect(new Outbox("seat:", storage).list()).toMatchObject([
    { id: "first", sent: true },
    { id: "second", sent: true },
  ]);
});

test("it holds 100 commands, and has room again once one is answered", () => {
  const outbox = new Outbox("seat:");
  const first = outbox.add(damage(1));
  for (let added = 1; added < 100; added++) outbox.add(damage(1));
  expect(() => outbox.add(damage(2))).toThrow(refusal("limit"));
  outbox.remove(first.id);
  outbox.add(damage(3));
  expect(commandsIn(outbox).slice(99)).toEqual([damage(3)]);
});

test("a frame may be exactly 64 KiB, counted in bytes", () => {
  const outbox = new Outbox("seat:");
  const room = 64 * 1024 - encode(outbox.add(announce(""))).length;
  expect(encode(outbox.add(announce("a".repeat(room))))).toHaveLength(64 * 1024);
  expect(() => outbox.add(announce(`é${"a".repeat(room - 1)}`))).toThrow(refusal("limit"));
});

test("a whole emoji is accepted, and half of one is refused and not kept", () => {
  const outbox = new Outbox("seat:");
  outbox.add(announce("🎲"));
  expect(() => outbox.add(announce("🎲".slice(0, 1)))).toThrow(refusal("invalid"));
  expect(commandsIn(outbox)).toEqual([announce("🎲")]);
});
