/** The button that picks a creature as a target, whether it is drawn as a tile or as one of a squad. */

import type { ComponentChildren, JSX, RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useGame, useLive } from "../../live";
import { classes } from "../../ui";
import { type Creature, isDown, isHidden, roomOf } from "../room";
import { submitAmount } from "./actions";
import { creaturesShown, forgetMoveByKeys, rememberTile } from "./focus";
import { pickRunTo } from "./run";
import { amount, scaleName, togglePick, useScale } from "./targeting";

const SCALE_SIGNS: Record<number, string> = { 0.25: "¼", 0.5: "½" };

export function useInSightOnTurn<Kind extends HTMLElement>(hasTurn: boolean): RefObject<Kind | null> {
  const element = useRef<Kind>(null);
  useEffect(() => {
    if (hasTurn) element.current?.scrollIntoView({ block: "nearest" });
  }, [hasTurn]);
  return element;
}

export function TargetButton(props: {
  creature: Creature;
  class: string;
  /** What is typed in Find matches it. */
  found: boolean;
  hasTurn?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const live = useLive();
  const { creature, hasTurn = false } = props;
  const { id, life } = creature;
  const isPicked = useScale(id) !== undefined;

  // The GM may type the amount first and click the targets after it, which leaves the focus on a tile. Enter
  // must then deal the damage, and not press the tile, which would drop it as a target.
  const applyAmountOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !amount.value || !isPicked) return;
    event.preventDefault();
    submitAmount(roomOf(live), event.shiftKey);
  };

  const pick = (event: MouseEvent): void => {
    const byPointer = event.detail > 0;
    if (byPointer) forgetMoveByKeys();
    if (event.shiftKey) pickRunTo(id, roomOf(live).creatures(creaturesShown()));
    else togglePick(id);
  };

  return (
    <button
      ref={useInSightOnTurn<HTMLButtonElement>(hasTurn)}
      type="button"
      class={classes(
        props.class,
        life === "dying" || life === "stable" ? life : isDown(creature) && "down",
        isHidden(creature) && "unseen",
        props.found && "found",
      )}
      data-creature={id}
      aria-pressed={isPicked}
      aria-current={hasTurn}
      onClick={pick}
      onFocus={(event) => rememberTile(event.currentTarget)}
      onKeyDown={applyAmountOnEnter}
    >
      {props.children}
    </button>
  );
}

/** This fits in a badge. A chip could wrap onto a new line, and move every tile below. */
export function ScaleBadge({ scale }: { scale: number }): JSX.Element {
  const game = useGame();
  return (
    <span class="tile-badge tone-accent">
      <b class="scale-sign" role="img" aria-label={scaleName(scale, game)}>
        {SCALE_SIGNS[scale] ?? `×${scale}`}
      </b>
    </span>
  );
}
