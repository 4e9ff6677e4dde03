/** The turn list: beside the creatures, or in a dialog where there is no room for that. */

import { signal } from "@preact/signals";
import type { JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Dialog, useHandler } from "../../../ui";
import { AddTurnRowDialog } from "../../creatures/turn-row";
import { closeDialog, fitsTurnList, openDialog, turnListIsOpen } from "../../navigation";
import { type Room, useRoom } from "../../room";
import { leaderOf } from "../../tabletops/following";
import { fallenEnemies } from "../fallen";
import { yetToAct } from "../turns";
import { useRowDrag } from "./drag";
import { refuseIfFixed, whyFixedBy } from "./led";
import { notesIn } from "./notes";
import { nextToRoll, rollFor, yetToRoll } from "./rolling";
import { ListRow } from "./row";
import { isOfEnemies, kindOf, listedRows, moveByOne, type Row } from "./rows";
import "./turn-list.css";

const focusWanted = signal(false);

/** Brings the list into sight, and focuses the first initiative that is missing, or else the current turn. */
export function focusTurnList(): void {
  if (fitsTurnList.value) {
    turnListIsOpen.value = true;
    focusWanted.value = true;
  } else {
    openDialog(<TurnListDialog />);
  }
}

function TurnListDialog(): JSX.Element {
  const { present } = useRoom();
  const [folded] = useState(() => new Set(fallenEnemies(present)));
  return (
    <Dialog title="Turn order" onClose={closeDialog}>
      <TurnList folded={folded} />
    </Dialog>
  );
}

export function TurnList({ folded }: { folded: ReadonlySet<string> }): JSX.Element {
  const room = useRoom();
  const list = useRef<HTMLOListElement>(null);
  const [rowWithMenu, setRowWithMenu] = useState<string>();
  // While initiatives are being typed the rows keep their places, or the next box would move away.
  const [heldOrder, setHeldOrder] = useState<string[]>();
  const [drag, beginDrag] = useRowDrag(list, ({ id, before }) =>
    room.act({ type: "move_in_order", creature: id, before }),
  );
  const unfolded = listedRows(room).filter(
    (row) => row.isCurrent || !row.members.every(({ id }) => folded.has(id)),
  );
  const rows = heldOrder ? inOrderOf(heldOrder, unfolded) : unfolded;
  const lastPlaced = rows.filter(({ isPlaced }) => isPlaced).at(-1);
  const leader = leaderOf(room);
  const noteOn = notesIn(room);
  const hasTurnLeft = turnsLeftIn(room);
  useFocusInList(list);
  const { round, current } = room.fight?.turns ?? {};
  useCurrentInSight(list, current);
  useLayoutEffect(() => setRowWithMenu(undefined), [round, current]);

  const holdOrderIfTyping = (focused: EventTarget | null): void => {
    const isTyping = focused instanceof HTMLInputElement && list.current?.contains(focused);
    setHeldOrder(isTyping ? rows.map(({ id }) => id) : undefined);
  };
  const press = useHandler(beginDrag);
  const pressKey = useHandler((id: string, event: KeyboardEvent): void => {
    const step = ({ ArrowUp: -1, ArrowDown: 1 } as const)[event.key];
    if (step && event.altKey) {
      event.preventDefault();
      if (refuseIfFixed(room, id)) return;
      setHeldOrder(undefined);
      const move = moveByOne(rows, id, step);
      if (move) void room.act(move);
    } else if (list.current) {
      moveFocusInList(list.current, event, step);
    }
  });
  return (
    <section class="turn-list" aria-label="Turn list">
      {leader && <p class="turn-leader truncate muted">{leader.product} leads the order</p>}
      <ol
        ref={list}
        class="turn-rows"
        onFocusIn={({ target }) => holdOrderIfTyping(target)}
        onFocusOut={({ relatedTarget }) => holdOrderIfTyping(relatedTarget)}
      >
        {rows.map((row) => (
          <ListRow
            key={row.id}
            row={row}
            note={noteOn(row)}
            fixedBecause={whyFixedBy(leader, row)}
            hasTurnLeft={hasTurnLeft(row.id)}
            isDragged={drag?.id === row.id}
            dropLine={drag && dropLineOf(row, drag.before, lastPlaced)}
            hasMenu={rowWithMenu === row.id}
            onMenu={setRowWithMenu}
            onPress={press}
            onKeyDown={pressKey}
          />
        ))}
      </ol>
      <ListButtons />
    </section>
  );
}

/** Tells whom a free order can give the turn to. Once all have acted, anybody may begin the next round. */
function turnsLeftIn({ game, fight }: Room): (id: string) => boolean {
  const waiting = new Set(game.turn_order === "free" && fight?.turns ? yetToAct(fight.turns) : []);
  return (id) => waiting.size === 0 || waiting.has(id);
}

function inOrderOf(ids: readonly string[], rows: readonly Row[]): Row[] {
  const placeOf = ({ id }: Row): number => (ids.includes(id) ? ids.indexOf(id) : ids.length);
  return [...rows].sort((one, other) => placeOf(one) - placeOf(other));
}

function dropLineOf(
  row: Row,
  before: string | undefined,
  last: Row | undefined,
): "above" | "below" | undefined {
  if (before) return row.id === before ? "above" : undefined;
  return row === last ? "below" : undefined;
}

/** The arrows go up and down a column. Enter goes on to the next empty box, and Tab to the next box. */
function moveFocusInList(list: HTMLElement, event: KeyboardEvent, arrowStep: number | undefined): void {
  const from = event.target as HTMLElement;
  const column = [".number-box", ".turn-name", ".turn-give", ".turn-grip"].find((each) => from.matches(each));
  if (!column) return;
  const controls = [...list.querySelectorAll<HTMLElement>(`${column}:enabled`)];
  const at = controls.indexOf(from);
  const isBox = from instanceof HTMLInputElement;
  if (arrowStep) {
    event.preventDefault();
    controls[at + arrowStep]?.focus();
  } else if (isBox && event.key === "Tab") {
    const next = controls[at + (event.shiftKey ? -1 : 1)];
    if (next) event.preventDefault();
    next?.focus();
  } else if (isBox && event.key === "Enter" && Number.isInteger(Number(from.value))) {
    const empty = controls.slice(at + 1).find(isEmptyBox);
    if (empty) empty.focus();
    else from.blur();
  }
}

function isEmptyBox(control: Element): boolean {
  return control instanceof HTMLInputElement && !control.value;
}

function useFocusInList(list: RefObject<HTMLElement | null>): void {
  const isWanted = focusWanted.value;
  // A row loses the focus when it is moved in the page, so it is given back.
  const focused = document.activeElement;
  useLayoutEffect(() => {
    const wasLost = document.activeElement === document.body && list.current?.contains(focused);
    if (wasLost && focused instanceof HTMLElement) focused.focus();
    if (!isWanted || !list.current) return;
    focusWanted.value = false;
    const first =
      [...list.current.querySelectorAll<HTMLElement>("input:enabled")].find(isEmptyBox) ??
      list.current.querySelector<HTMLElement>("[aria-current=true] .turn-name") ??
      list.current.querySelector<HTMLElement>(".turn-name");
    first?.focus();
  });
}

/** The list follows the turn, except under a mouse, where that would move the row that it points at. */
function useCurrentInSight(list: RefObject<HTMLElement | null>, current: string | undefined): void {
  useEffect(() => {
    const isPointedAt = matchMedia("(hover: hover)").matches && list.current?.matches(":hover");
    if (!isPointedAt)
      list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [list, current]);
}

function ListButtons(): JSX.Element {
  const room = useRoom();
  const waiting = room.game.pace_dice ? yetToRoll(room) : [];
  const kinds = waiting.filter(isOfEnemies).map(kindOf);
  return (
    <div class="turn-list-buttons">
      {new Set(kinds).size < kinds.length && (
        <Button
          variant="quiet"
          icon="dice"
          title="Enemies of one kind get a roll and a turn each"
          onClick={() => rollFor(room, nextToRoll(room), false)}
        >
          Roll each apart
        </Button>
      )}
      {waiting.length > 0 && (
        <Button
          variant="quiet"
          icon="dice"
          title="For all who have no number, the players included"
          onClick={() => rollFor(room, waiting, true)}
        >
          Roll for everybody
        </Button>
      )}
      <Button
        variant="quiet"
        icon="plus"
        title="Such as a lair action"
        onClick={() => room.fight && openDialog(<AddTurnRowDialog encounter={room.fight.id} />)}
      >
        Add a row
      </Button>
    </div>
  );
}
