/** One turn in the list: its initiative, a name that picks it, and a grip that drags it or opens its menu. */

import type { JSX } from "preact";
import { capitalised, useGame, useLive } from "../../../live";
import { classes, Icon, IconButton, memo, Name, NumberBox, useSelected } from "../../../ui";
import { cardPlace, closeDialog, openDialog } from "../../navigation";
import { isDown, isHidden, roomOf } from "../../room";
import { StatCardDialog } from "../card/card";
import { requestCard } from "../card/subject";
import { focusCreatureAsIfClicked } from "../focus";
import { targetScales, togglePick } from "../targeting";
import { giveTurn } from "../turns";
import { RowMenu } from "./row-menu";
import { commandsToSetPace, type Row } from "./rows";

interface RowProps {
  row: Row;
  note: string | undefined;
  /** Why its place can't be changed here, if it can't. */
  fixedBecause: string | undefined;
  /** In a free order, whether it may still be given the turn. */
  hasTurnLeft: boolean;
  isDragged: boolean;
  /** Where the row that is being dragged would land, if that is beside this one. */
  dropLine: "above" | "below" | undefined;
  hasMenu: boolean;
  /** Opens the menu of the row with that id, or with none closes it. */
  onMenu: (id: string | undefined) => void;
  /** A press that may turn into a drag. */
  onPress: (id: string, event: PointerEvent) => void;
  onKeyDown: (id: string, event: KeyboardEvent) => void;
}

export const ListRow = memo((props: RowProps): JSX.Element => {
  const { row, fixedBecause, hasMenu, dropLine } = props;
  const live = useLive();
  const isRanked = useGame().turn_order === "ranked";
  const onPress =
    row.isPlaced && !fixedBecause ? (event: PointerEvent) => props.onPress(row.id, event) : undefined;
  return (
    <li
      class={classes(
        "turn-row",
        row.members[0]?.kind === "hunter" ? "tone-heal" : row.hasNoHp ? "tone-neutral" : "tone-damage",
        row.hasActed && !row.isCurrent && "acted",
        row.isFallen && "fallen",
        fixedBecause && "fixed",
        props.isDragged && "dragged",
        dropLine && `drop-${dropLine}`,
      )}
      aria-current={row.isCurrent}
      data-row={row.id}
      data-placed={row.isPlaced || undefined}
      onKeyDown={(event) => props.onKeyDown(row.id, event)}
    >
      <div class="turn-line">
        {isRanked ? (
          <Initiative row={row} fixedBecause={fixedBecause} />
        ) : (
          <GiveTurn row={row} hasTurnLeft={props.hasTurnLeft} />
        )}
        <RowName row={row} note={props.note} onPress={onPress} />
        {isRanked && row.isDelaying && !row.isFallen && (
          <IconButton
            class="turn-give"
            icon="play"
            label={`Next turn: ${row.name}`}
            onClick={() => giveTurn(roomOf(live), row.id)}
          />
        )}
        <IconButton
          class="turn-grip"
          icon={fixedBecause ? "down" : "grip"}
          label={`More for ${row.name}`}
          title={fixedBecause ? "Press for more" : "Press for more, or drag to a new place"}
          aria-expanded={hasMenu}
          onPointerDown={onPress}
          onClick={() => props.onMenu(hasMenu ? undefined : row.id)}
        />
      </div>
      {hasMenu && <RowMenu row={row} onDone={() => props.onMenu(undefined)} />}
    </li>
  );
});

function Initiative({ row, fixedBecause }: { row: Row; fixedBecause: string | undefined }): JSX.Element {
  const live = useLive();
  const game = useGame();
  return (
    <NumberBox
      label={`${capitalised(game.words.initiative)} of ${row.name}`}
      value={row.pace}
      disabledBecause={fixedBecause}
      onCommit={(pace) => live.actAll(commandsToSetPace(row, pace))}
    />
  );
}

/** For a free turn order. */
function GiveTurn({ row, hasTurnLeft }: { row: Row; hasTurnLeft: boolean }): JSX.Element {
  const live = useLive();
  const isOffered = row.isPlaced && !row.isFallen && hasTurnLeft;
  return (
    <IconButton
      class="turn-give"
      icon={isOffered ? "play" : "check"}
      label={isOffered ? `Give the turn to ${row.name}` : `${row.name} has no turn left`}
      disabled={!isOffered}
      onClick={() => giveTurn(roomOf(live), row.id)}
    />
  );
}

function RowName(props: {
  row: Row;
  note: string | undefined;
  onPress: ((event: PointerEvent) => void) | undefined;
}): JSX.Element {
  const { row, note } = props;
  const live = useLive();
  const standing = row.members.filter((member) => !isDown(member));
  const ids = (standing.length > 0 ? standing : row.members).map(({ id }) => id);
  const isPicked = useSelected(() => ids.every((id) => targetScales.value.has(id)), [ids.join()]);
  const pick = (event: MouseEvent): void => {
    togglePick(...ids);
    closeDialog();
    // Enter and the keys that go on with an amount then work as they do after a click on a tile.
    if (event.detail > 0) focusCreatureAsIfClicked(ids[0]);
  };
  const showNotes = (): void => {
    requestCard(roomOf(live), row.id);
    if (cardPlace.value === "dialog") openDialog(<StatCardDialog />);
  };
  return (
    <button
      type="button"
      class="turn-name"
      aria-pressed={row.hasNoHp ? undefined : isPicked}
      // A finger on a name scrolls the list, so it drags by the grip alone.
      onPointerDown={(event) => event.pointerType !== "touch" && props.onPress?.(event)}
      onClick={row.hasNoHp ? showNotes : pick}
    >
      <span class="row tight">
        {row.members.every(isHidden) && (
          <span role="img" aria-label="Hidden">
            <Icon name="hidden" />
          </span>
        )}
        <Name>{row.name}</Name>
      </span>
      {note && <small class="truncate">{note}</small>}
    </button>
  );
}
