/** Moving the turn, and reading where it stands. */

import type { TurnsView } from "@hitpool/sdk";
import { type Creature, isHidden, type Room } from "../room";
import { dismissRoll } from "./roll";
import { turnHolderOf } from "./squads";

export function stepTurn({ fight, live }: Room, type: "next_turn" | "previous_turn" | "delay_turn"): void {
  dismissRoll();
  if (fight?.turns) live.moveTurn({ type });
}

/** Those who can act, and have not yet done so in this round. */
export function yetToAct({ coming = [], acted = [] }: TurnsView): string[] {
  const done = new Set(acted);
  return coming.filter((id) => !done.has(id));
}

/** Whether to offer it. The server decides whether the creature may still act this round. */
export function canOfferTurn(room: Room, creature: Creature): boolean {
  const { fight, game } = room;
  const id = turnHolderOf(creature, room);
  const turns = fight?.turns;
  if (!turns?.order.includes(id)) return false;
  // In a free order, whoever ends one round may also begin the next.
  return turns.current !== id || (game.turn_order === "free" && yetToAct(turns).length === 0);
}

/** Whoever holds the one turn that these all take, if they do. */
export function soleTurnHolder(room: Room, creatures: readonly Creature[]): Creature | undefined {
  const holders = new Set(creatures.map((creature) => turnHolderOf(creature, room)));
  return holders.size === 1 ? room.creatures([...holders])[0] : undefined;
}

export function giveTurn({ fight, live }: Room, to: string): void {
  if (fight) live.moveTurn({ type: "give_turn", to });
}

/**
 * Whether the table has moved on past the hidden creature that is acting, as it does when a player ends their
 * own turn. It then sees the next visible turn. With only one visible, that is also the turn before.
 */
export function tableIsAhead({ view, fight, game, creatures }: Room): boolean {
  const { shown, coming = [], delayed = [] } = fight?.turns ?? {};
  const canRunAhead = view.room.settings.players_end_turns && game.turn_order === "ranked";
  if (!canRunAhead || !shown || delayed.includes(shown)) return false;
  const visible = creatures(coming).filter((creature) => !isHidden(creature));
  return visible.length > 1 && visible[0]?.id === shown;
}

/**
 * Those in a ranked order whose next turn is in the next round. `coming` runs down the order, then through those
 * who delay, and then down the order again, which is where that round begins.
 */
export function inNextRound({ order, coming = [], acted = [], delayed = [], shown }: TurnsView): string[] {
  // A turn that the table is shown ahead of time is out of its place.
  const queue = coming.filter((id) => id !== shown);
  const places = new Map(order.map((id, place) => [id, place]));
  const placeOf = (id: string): number => places.get(id) ?? -1;
  const start = queue.findIndex((id, index) => {
    const before = queue[index - 1];
    if (delayed.includes(id)) return false;
    if (acted.includes(id)) return true;
    return before !== undefined && (delayed.includes(before) || placeOf(id) < placeOf(before));
  });
  return start < 0 ? [] : queue.slice(start);
}
