/** One table both runs the keys and explains them, so the two cannot disagree. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Dialog } from "../ui";
import { ReinforceDialog } from "./creatures/add-enemies";
import {
  editTarget,
  giveTurnToTarget,
  removeTargets,
  startAmount,
  statusTargets,
  toggleHidden,
  undoLast,
} from "./fight/actions";
import { focusFind, focusPrompt, forgetMoveByKeys, moveFocus } from "./fight/focus";
import { PaceDialog } from "./fight/pace";
import { dismissRoll } from "./fight/roll";
import { clearTargeting, cycleScales, pickAll } from "./fight/targeting";
import { stepTurn } from "./fight/turns";
import { closeDialog, openDialog, screen, showEncounters, showFight } from "./navigation";
import { isDown, isHidden, type Room, useRoom } from "./room";

interface Shortcut {
  /** As shown. Unless `keys` says otherwise, it is also the key. */
  label: string;
  keys?: string[];
  does: string;
  /** Left out where the focused control handles the key itself. */
  run?: (room: Room, key: string) => unknown;
  /** Whether the key is also typed into the field that `run` has focused. */
  types?: boolean;
  anyScreen?: boolean;
}

const SHORTCUTS: Record<string, Shortcut[]> = {
  "Pick targets": [
    {
      label: "← ↑ → ↓",
      keys: ["arrowleft", "arrowup", "arrowright", "arrowdown"],
      does: "Move among the creatures",
      run: (_, key) => moveFocus(key),
    },
    { label: "Space", does: "Pick or drop this one" },
    { label: "/", does: "Pick by name: “gh 2, amy”", run: focusFind },
    {
      label: "A",
      does: "Pick every standing enemy in sight",
      run: ({ present }) =>
        pickAll(present.filter((one) => one.kind !== "hunter" && !isDown(one) && !isHidden(one))),
    },
    {
      label: "P",
      does: "Pick the party",
      run: ({ present }) => pickAll(present.filter((one) => one.kind === "hunter")),
    },
    {
      label: "Esc",
      keys: ["escape"],
      does: "Drop all targets",
      run: () => {
        clearTargeting();
        forgetMoveByKeys();
        dismissRoll();
      },
    },
  ],
  "Act on them": [
    {
      label: "0–9 D",
      keys: [..."0123456789d(["],
      does: "Type an amount: 7 or 2d6+3",
      types: true,
      run: startAmount,
    },
    { label: "Enter", keys: [], does: "Damage; with no target, roll the dice" },
    { label: "Shift+Enter", keys: [], does: "Heal; with no target, roll secretly" },
    { label: "X", does: "Half, double or full for this one", run: cycleScales },
    { label: "S", does: "Statuses", run: statusTargets },
    { label: "E", does: "Edit: HP, temporary HP, notes", run: editTarget },
    { label: "H", does: "Hide or reveal", run: toggleHidden },
    { label: "Delete", does: "Remove", run: removeTargets },
  ],
  "Run the fight": [
    { label: "N", does: "Next turn; at first, roll Pace", run: (room) => stepTurn(room, "next_turn") },
    { label: "B", does: "Back a turn", run: (room) => stepTurn(room, "previous_turn") },
    // D alone begins an amount, such as d20.
    { label: "Shift+D", does: "Delay this turn", run: (room) => stepTurn(room, "delay_turn") },
    { label: "T", does: "Give the turn to this one", run: giveTurnToTarget },
    { label: "O", does: "Turn order", run: ({ fight }) => fight && openDialog(<PaceDialog />) },
    { label: "W", does: "Go to what is waiting for you", run: focusPrompt },
    { label: "R", does: "Reinforcements", run: ({ fight }) => fight && openDialog(<ReinforceDialog />) },
    { label: "U", does: "Undo the last action", run: undoLast, anyScreen: true },
  ],
  "Get around": [
    { label: "F", does: "The fight", run: showFight, anyScreen: true },
    { label: "L", does: "The list of encounters", run: () => showEncounters(), anyScreen: true },
    { label: "?", does: "These shortcuts", run: () => openDialog(<ShortcutsDialog />), anyScreen: true },
  ],
};

function shortcutOn(key: string): Shortcut | undefined {
  return Object.values(SHORTCUTS)
    .flat()
    .find(({ label, keys = [label.toLowerCase()] }) => keys.includes(key));
}

function shortcutFor(event: KeyboardEvent): Shortcut | undefined {
  const typing =
    event.target instanceof Element &&
    event.target.matches("input:not([type=radio], [type=checkbox]), select, textarea");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
    return;
  if (event.key.startsWith("Arrow") && event.target instanceof HTMLInputElement) return;
  // A held key must not run through ten turns, or undo ten actions.
  if (event.repeat && !event.key.startsWith("Arrow")) return;
  const key = event.key.toLowerCase();
  const shortcut = (event.shiftKey ? shortcutOn(`shift+${key}`) : undefined) ?? shortcutOn(key);
  return screen.value === "fight" || shortcut?.anyScreen ? shortcut : undefined;
}

export function useShortcuts(): void {
  const room = useRoom();
  const latest = useRef(room);
  latest.current = room;
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const shortcut = shortcutFor(event);
      if (!shortcut?.run) return;
      if (!shortcut.types) event.preventDefault();
      shortcut.run(latest.current, event.key);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

export function ShortcutsDialog(): JSX.Element {
  return (
    <Dialog title="Keyboard shortcuts" wide onClose={closeDialog}>
      <p class="muted">With nobody picked, a key acts on the creature that you have moved to.</p>
      <div class="shortcuts">
        {Object.entries(SHORTCUTS).map(([title, shortcuts]) => (
          <section key={title}>
            <h3 class="eyebrow">{title}</h3>
            <dl>
              {shortcuts.map(({ label, does }) => (
                <div key={label} class="row">
                  <dt>
                    <kbd>{label}</kbd>
                  </dt>
                  <dd>{does}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
