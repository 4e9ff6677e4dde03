/** Moving the turn. */

import type { Room } from "../room";
import { dismissRoll } from "./roll";

/** With no turn order yet, moving on rolls Pace to make one. */
export function stepTurn({ fight, live }: Room, type: "next_turn" | "previous_turn" | "delay_turn"): void {
  dismissRoll();
  const paceIsOnItsWay = live.unsettled.value.some((command) => command.type === "roll_pace");
  if (fight?.turns) live.moveTurn({ type });
  else if (fight && type === "next_turn" && !paceIsOnItsWay) live.act({ type: "roll_pace" });
}

/** Whether to offer it. The server decides whether the creature may still act this round. */
export function canOfferTurn({ fight }: Room, id: string): boolean {
  return !!fight?.turns?.order.includes(id) && fight.turns.current !== id;
}

export function giveTurn({ fight, live }: Room, to: string): void {
  if (fight) live.moveTurn({ type: "give_turn", to });
}
