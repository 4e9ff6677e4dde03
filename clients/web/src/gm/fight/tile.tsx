/** One creature in the fight: a button that picks it as a target. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Chip, classes, HpBar, HpText, Icon, Name, StatusChips } from "../../ui";
import { type Creature, isDown, isHidden, useRoom } from "../room";
import { capitalised } from "../words";
import { aim, pickAll, togglePick } from "./aim";
import { rememberTile } from "./focus";

const CHANGE_SHOWN_MS = 2_500;

export function scaleLabel(scale: number): string {
  return scale === 1 ? "Full" : scale < 1 ? "Half" : "Double";
}

/** How far `points` has just moved, or 0 once that is old news. */
function useChange(points: number): number {
  const before = useRef(points);
  const [change, setChange] = useState(0);
  useLayoutEffect(() => {
    setChange(points - before.current);
    before.current = points;
    const timer = setTimeout(() => setChange(0), CHANGE_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [points]);
  return change;
}

export function Tile({ creature, found }: { creature: Creature; found: boolean }): JSX.Element {
  const { fight, present } = useRoom();
  const { id } = creature;
  const health = creature.kind === "monster" ? undefined : creature;
  const change = useChange((health?.hp ?? 0) + (health?.temp_hp ?? 0));
  const scale = aim.value.get(id);
  const pace = fight?.turns?.paces[id];
  const current = fight?.turns?.current === id;

  const pick = (event: MouseEvent): void => {
    const anchor = present.findIndex((other) => aim.value.has(other.id));
    const own = present.findIndex((other) => other.id === id);
    if (event.shiftKey && anchor >= 0)
      pickAll(present.slice(Math.min(anchor, own), Math.max(anchor, own) + 1));
    else togglePick(id);
  };

  return (
    <button
      type="button"
      class={classes("tile", isDown(creature) && "down", isHidden(creature) && "unseen", found && "found")}
      data-creature={id}
      aria-pressed={scale !== undefined}
      aria-current={current}
      onClick={pick}
      onFocus={(event) => rememberTile(event.currentTarget)}
    >
      <span class="tile-body">
        <span class="tile-line">
          <Name>{creature.name}</Name>
          {creature.notes && (
            <span class="muted small" title={creature.notes}>
              <Icon name="edit" />
              <span class="sr-only">has notes</span>
            </span>
          )}
          <span class="grow" />
          {change !== 0 && (
            <b class={`change tone-${change < 0 ? "damage" : "heal"}`} aria-hidden="true">
              {change < 0 ? `−${-change}` : `+${change}`}
            </b>
          )}
          {health && <HpText of={health} />}
        </span>
        <span class="tile-line tile-marks">
          {health && <HpBar of={health} />}
          {scale !== undefined && scale !== 1 && <Chip tone="accent">{scaleLabel(scale)}</Chip>}
          <Marks creature={creature} />
        </span>
      </span>
      {(pace !== undefined || scale !== undefined) && (
        <span class="tile-badge" title={pace === undefined ? undefined : `Pace ${pace}`}>
          {scale !== undefined ? <Icon name="check" /> : current ? <Icon name="play" /> : pace}
        </span>
      )}
    </button>
  );
}

function Marks({ creature }: { creature: Creature }): JSX.Element {
  const rank = creature.kind === "horror" && creature.role !== "group" && creature.role;
  return (
    <>
      {isDown(creature) && <Chip icon="skull">{creature.kind === "monster" ? "Sacrificed" : "Down"}</Chip>}
      {isHidden(creature) && <Chip icon="hidden">Hidden</Chip>}
      {rank && <Chip tone="accent">{capitalised(rank)}</Chip>}
      {creature.kind === "hunter" && creature.ally && <Chip tone="heal">Ally</Chip>}
      <StatusChips statuses={creature.statuses} />
    </>
  );
}
