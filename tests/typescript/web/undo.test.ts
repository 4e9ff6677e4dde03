import type { Line } from "@hitpool/sdk";
import { expect, test } from "vitest";
import { lastUndoable, undoOf } from "../../../clients/web/src/gm/undo";

const line = (id: string, fields: Partial<Line> = {}) => ({ id, undoable: true, ...fields }) as Line;
const [first, second] = [line("first"), line("second")];
const undo = line("undo", { undoes: "second" });
const redo = line("redo", { undoes: "undo" });

test("an action that was never undone is undone by its own id", () => {
  expect(undoOf(first, [first, second, undo])).toEqual({ type: "undo", action: "first" });
});

test("a redone action is undone through its redo", () => {
  expect(undoOf(second, [first, second, undo, redo])).toEqual({ type: "undo", action: "redo" });
});

test("undoing again and again walks back through the log, and stops at its start", () => {
  expect(lastUndoable([first, second])).toBe(second);
  expect(lastUndoable([first, second, undo])).toBe(first);
  expect(lastUndoable([first, second, undo, line("again", { undoes: "first" })])).toBeUndefined();
});

test("a redone action is the next to be undone", () => {
  expect(lastUndoable([first, second, undo, redo])).toBe(second);
});

test("a line that cannot be undone is passed over", () => {
  expect(lastUndoable([first, line("join", { undoable: false })])).toBe(first);
});
