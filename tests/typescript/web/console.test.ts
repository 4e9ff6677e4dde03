import { describe, expect, test } from "vitest";
import type { Device, Line } from "../../../clients/sdk";
import { reversalOf } from "../../../clients/web/src/gm/panels/log-undo";
import { goneBack, goneTo, type Place, type Trail } from "../../../clients/web/src/gm/trail";
import { freeLabel, whenSeen } from "../../../clients/web/src/live/device-words";

describe("the trail of screens", () => {
  const fight: Place = { screen: "fight" };
  const list: Place = { screen: "encounters" };
  const crypt: Place = { screen: "encounters", encounter: "crypt" };
  const through = (...places: Place[]) => places.reduce<Trail>(goneTo, { earlier: [], now: fight });

  test("Back retraces every move, and staying put is not one", () => {
    const back = goneBack(through(list, list, crypt, fight), () => true);
    expect(back).toEqual({ earlier: [fight, list], now: crypt });
  });

  test("the builder of an encounter that has started is the list, and is not visited twice", () => {
    const once = goneBack(through(list, crypt, fight), () => false);
    expect(once.now).toEqual(list);
    expect(goneBack(once, () => false)).toEqual({ earlier: [], now: fight });
  });

  test("a long evening doesn't fill the tab's history", () => {
    expect(through(...Array(40).fill([list, fight]).flat()).earlier).toHaveLength(10);
  });
});

describe("a device", () => {
  const seen = (facts: Partial<Device>) =>
    whenSeen({ token_id: "t", member: "m", label: "", online: false, current: false, ...facts }, 0);

  test.each([
    [{}, "link not used yet"],
    [{ online: true }, "online now"],
    [{ online: true, current: true }, "this device"],
    [{ last_seen: 5_000 }, "last seen just now"],
    [{ last_seen: -90_000 }, "last seen 1 minute ago"],
    [{ last_seen: -7_200_000 }, "last seen 2 hours ago"],
    [{ last_seen: -7 * 86_400_000 }, "last seen 7 days ago"],
  ])("%o is %s", (facts, words) => expect(seen(facts)).toBe(words));

  test("gets a label that no other has", () => {
    expect(freeLabel("Foundry", [{ label: "Foundry 2" }])).toBe("Foundry");
    expect(freeLabel("Foundry", [{ label: "Foundry" }, { label: "Foundry 2" }])).toBe("Foundry 3");
  });
});

describe("a log line's button", () => {
  const line = (id: string, facts: Partial<Line> = {}) => ({ id, undoable: true, ...facts }) as Line;
  const hit = line("hit");
  const undo = line("undo", { undoes: "hit", undone: ["hit"] });
  const redo = line("redo", { undoes: "undo", undone: ["undo"], redone: ["hit"] });
  const again = line("again", { undoes: "redo", undone: ["redo", "hit"] });

  test("names the newest undo or redo, since each can be named only once", () => {
    expect(reversalOf(hit, false, [hit])).toEqual({ type: "undo", action: "hit" });
    expect(reversalOf(hit, true, [hit, undo])).toEqual({ type: "undo", action: "undo" });
    expect(reversalOf(hit, false, [hit, undo, redo])).toEqual({ type: "undo", action: "redo" });
    expect(reversalOf(hit, true, [hit, undo, redo, again])).toEqual({ type: "undo", action: "again" });
  });

  test("is idle where nothing can be taken back", () => {
    expect(reversalOf(line("roll", { undoable: false }), false, [])).toBeUndefined();
    expect(reversalOf(undo, true, [hit, undo, redo])).toBeUndefined();
  });
});
