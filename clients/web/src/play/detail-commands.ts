/** What one Save of a Hunter's details sends. */
import type { HunterView, SingleCommand } from "@hitpool/sdk";
import type { WithId } from "../live/table";

/** As typed. */
export type Details = Record<"name" | "durability" | "max_hp" | "pace_bonus", string>;

export function detailsOf(hunter: HunterView): Details {
  return {
    name: hunter.name,
    durability: String(hunter.durability),
    max_hp: String(hunter.max_hp),
    pace_bonus: String(hunter.pace_bonus ?? 0),
  };
}

/** Only what differs from the Hunter is sent, so a maximum that was left alone follows the Durability. */
export function detailCommands(hunter: WithId<HunterView>, typed: Details): SingleCommand[] {
  const creature = hunter.id;
  const name = typed.name.trim();
  const durability = Number(typed.durability);
  const max_hp = Number(typed.max_hp);
  const pace_bonus = Number(typed.pace_bonus);
  const edits = {
    ...(name !== hunter.name && { name }),
    ...(max_hp !== hunter.max_hp && { max_hp }),
    ...(pace_bonus !== (hunter.pace_bonus ?? 0) && { pace_bonus }),
  };
  const commands: SingleCommand[] = [];
  // Durability goes first, because it changes the maximum, and would otherwise alter one that was just typed.
  if (durability !== hunter.durability) commands.push({ type: "set_durability", creature, durability });
  if (Object.keys(edits).length > 0) commands.push({ type: "edit_creature", creature, ...edits });
  return commands;
}
