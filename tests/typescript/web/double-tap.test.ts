import { describe, expect, test } from "vitest";
import { isRunOnEnter, isSecondTap, type Press, type Tap } from "../../../clients/web/src/ui/double-tap";

const tap = (target: string, kind: Press["kind"], changes: Partial<Tap> = {}): Tap => ({
  at: 1000,
  x: 100,
  y: 100,
  target,
  kind,
  ...changes,
});
const soon = { at: 1200, x: 106, y: 92 };

describe("a tap", () => {
  test("counts when it is the first", () => {
    expect(isSecondTap(undefined, tap("Undo", "other"), undefined)).toBe(false);
  });

  test.each<[string, Tap, Tap]>([
    ["the same button", tap("Level up", "other"), tap("Level up", "other", soon)],
    ["a button that slid under it", tap("Delete 1", "other"), tap("Delete 2", "other", soon)],
    ["a key of the keypad that it opened", tap("Damage", "other"), tap("2", "repeatable", soon)],
    ["a field of the dialog that it opened", tap("Edit", "other"), tap("Name", "text", soon)],
    ["a button that has become repeatable", tap("Turn", "other"), tap("Turn", "repeatable", soon)],
    ["a button that is no longer repeatable", tap("Turn", "repeatable"), tap("Turn", "other", soon)],
    [
      "another repeatable one that took its place",
      tap("Next", "repeatable"),
      tap("Back", "repeatable", soon),
    ],
    ["another field", tap("Name", "text"), tap("Notes", "text", soon)],
  ])("is dropped soon after the last, at its spot, on %s", (_, first, second) => {
    expect(isSecondTap(first, second, second.target)).toBe(true);
  });

  test.each<[string, Tap, Tap]>([
    ["on the same repeatable control", tap("Next", "repeatable"), tap("Next", "repeatable", soon)],
    ["in the same field, to select a word", tap("Name", "text"), tap("Name", "text", soon)],
    ["just across the edge between two keys", tap("1", "repeatable"), tap("2", "repeatable", soon)],
    ["somewhere else", tap("Amy", "other"), tap("Ben", "other", { at: 1050, y: 144 })],
    ["after half a second", tap("Undo", "other"), tap("Undo", "other", { at: 1501 })],
  ])("counts %s", (_, first, second) => {
    expect(isSecondTap(first, second, first.target)).toBe(false);
  });
});

describe("Enter", () => {
  const first = tap("Delete", "other");

  test("doesn't run on into a control that took the focus", () => {
    expect(isRunOnEnter(first, tap("Cancel", "other", { at: 1200 }), false)).toBe(true);
    expect(isRunOnEnter(first, tap("Next", "repeatable", { at: 9000 }), true)).toBe(true);
  });

  test("counts after a pause, after another key, and when pressed again on the same control", () => {
    expect(isRunOnEnter(first, tap("Cancel", "other", { at: 1501 }), false)).toBe(false);
    expect(isRunOnEnter(undefined, tap("Cancel", "other", { at: 1050 }), false)).toBe(false);
    expect(isRunOnEnter(first, tap("Delete", "other", { at: 1050 }), false)).toBe(false);
  });

  test.each<[Press["kind"], boolean]>([
    ["other", true],
    ["repeatable", false],
    ["text", false],
  ])("held on a control of kind %s is dropped: %s", (kind, dropped) => {
    expect(isRunOnEnter(tap("It", kind), tap("It", kind, { at: 1600 }), true)).toBe(dropped);
  });
});
