/** One creature in the fight: a button that picks it as a target. */

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Change } from "../../live/vitals";
import { Chip, classes, HpBar, HpText, Icon, Name, StatusChips } from "../../ui";
import { type Creature, isDown, isHidden, useRoom } from "../room";
import { capitalised } from "../words";
import { submitAmount } from "./actions";
import { forgetMoveByKeys, rememberTile } from "./focus";
import { amount, pickAll, targetScales, togglePick } from "./targeting";

export function scaleLabel(scale: number): string {
  return scale === 1 ? "Full" : scale < 1 ? "Half" : "Double";
}

export function Tile({ creature, found }: { creature: Creature; found: boolean }): JSX.Element {
  const room = useRoom();
  const { fight, present } = room;
  const { id } = creature;
  const health = creature.kind === "monster" ? undefined : creature;
  const scale = targetScales.value.get(id);
  const current = fight?.turns?.current === id;

  const element = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (current) element.current?.scrollIntoView({ block: "nearest" });
  }, [current]);

  // The GM may type the amount first and click the targets after it, which leaves the focus on a tile. Enter
  // must then deal the damage, and not press the tile, which would drop it as a target.
  const applyAmountOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !amount.value || scale === undefined) return;
    event.preventDefault();
    submitAmount(room, event.shiftKey);
  };

  const pick = (event: MouseEvent): void => {
    const byPointer = event.detail > 0;
    if (byPointer) forgetMoveByKeys();
    const anchor = present.findIndex((other) => targetScales.value.has(other.id));
    const own = present.findIndex((other) => other.id === id);
    if (event.shiftKey && anchor >= 0)
      pickAll(present.slice(Math.min(anchor, own), Math.max(anchor, own) + 1).filter((one) => !isDown(one)));
    else togglePick(id);
  };

  return (
    <button
      ref={element}
      type="button"
      class={classes("tile", isDown(creature) && "down", isHidden(creature) && "unseen", found && "found")}
      data-creature={id}
      aria-pressed={scale !== undefined}
      aria-current={current}
      onClick={pick}
      onFocus={(event) => rememberTile(event.currentTarget)}
      onKeyDown={applyAmountOnEnter}
    >
      <span class="tile-line">
        <Name>{creature.name}</Name>
        {creature.notes && (
          <span class="muted small" title={creature.notes}>
            <Icon name="edit" />
            <span class="sr-only">has notes</span>
          </span>
        )}
        <span class="grow" />
        {current && (
          <span class="tile-badge tone-accent" title="Their turn">
            <Icon name="play" />
          </span>
        )}
        {scale !== undefined && (
          <span class={`tile-badge tone-${scale === 1 ? "info" : "accent"}`}>
            {scale === 1 ? <Icon name="check" /> : <ScaleSign scale={scale} />}
          </span>
        )}
      </span>
      <span class="tile-line tile-chips">
        {health && (
          <span class="tile-hp">
            <HpText of={health} /> <Change hp={(health.hp ?? 0) + (health.temp_hp ?? 0)} />
          </span>
        )}
        <CreatureChips creature={creature} />
      </span>
      {health && <HpBar of={health} />}
    </button>
  );
}

/** This fits in the badge. A chip could wrap onto a new line, and move every tile below. */
function ScaleSign({ scale }: { scale: number }): JSX.Element {
  return (
    <b class="scale-sign" role="img" aria-label={scaleLabel(scale)}>
      {scale < 1 ? "½" : "×2"}
    </b>
  );
}

function CreatureChips({ creature }: { creature: Creature }): JSX.Element {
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
