/** Levelling the whole party as one action. */

import type { Command } from "@hitpool/sdk";
import type { Creature } from "../room";

/** Each part names the level to reach, so a press on two devices at once gives one level. */
export function levelUpAll(party: readonly Creature[]): Command {
  const hunters = party.filter((creature) => creature.kind === "hunter");
  return {
    type: "batch",
    commands: hunters.map(({ id, level }) => ({
      type: "level_up",
      creature: id,
      to_level: level + 1,
      method: "average",
    })),
  };
}
