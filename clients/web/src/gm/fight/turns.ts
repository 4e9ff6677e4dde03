/** Moving the turn. Each command names the turn that it ends, so two devices pressing together move it once. */

import type { Room } from "../room";
import { dismissRoll } from "./roll";

/** With no turn order yet, moving on rolls Pace to make one. */
export function stepTurn({ fight, act }: Room, type: "next_turn" | "previous_turn" | "delay_turn"): void {
  dismissRoll();
  if (fight?.turns) act({ type, round: fight.turns.round, creature: fight.turns.current });
  else if (fight && type === "next_turn") act({ type: "roll_pace" });
}

/** Whether to offer it. The server decides whether the creature may still act this round. */
export function canOfferTurn({ fight }: Room, id: string): boolean {
  return !!fight?.turns?.order.includes(id) && fight.turns.current !== id;
}

export function giveTurn({ fight, act }: Room, to: string): void {
  if (fight) act({ type: "give_turn", round: fight.turns?.round ?? 0, creature: fight.turns?.current, to });
}
