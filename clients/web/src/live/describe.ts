/** Puts into words a command that has no log line, because it is still waiting or was refused. */
import type { Command, View, Words } from "@hitpool/sdk";
import { answerText } from "./prompts";
import { fight, names } from "./table";
import { capitalised, signed } from "./words";

const POOL_POINTS = [
  ["hp", "hit"],
  ["boss", "boss"],
  ["spell", "spell"],
] as const;
const SCALES: Record<number, string> = { 0: " (none)", 0.25: " (quarter)", 0.5: " (half)", 2: " (double)" };
const MOST_PARTS_TOLD = 4;

export function describe(command: Command, view: View, words: Words): string {
  const who = (id: string) => names(view, [id]);
  const encounter = (id: string) => view.encounters[id]?.name ?? "an encounter";
  const member = (id: string) => view.members[id]?.name ?? "a player";
  const hit = (id: string) => {
    const waiting = view.hits[id];
    return waiting ? `${waiting.amount} damage to ${names(view, waiting.targets)}` : "a hit";
  };
  const counter = (key: string, creature: string | undefined) =>
    (creature ? view.creatures[creature] : fight(view))?.counters?.[key]?.name ?? key;
  switch (command.type) {
    case "damage":
      return `${command.amount} damage to ${names(view, command.targets, (id) => SCALES[command.scale?.[id] ?? 1])}`;
    case "heal":
      return `${command.amount} healing to ${names(view, command.targets)}`;
    case "set_hp":
      return `Set ${who(command.creature)} to ${command.hp} ${words.hp}`;
    case "set_temp_hp":
      return `${command.temp_hp} temporary ${words.hp} for ${who(command.creature)}`;
    case "set_life":
      return command.life === "stable"
        ? `Stabilise ${who(command.creature)}`
        : `Mark ${who(command.creature)} as ${command.life}`;
    case "swap_fallen":
      return `${who(command.creature)} falls in another’s place`;
    case "answer_prompt": {
      const prompt = view.prompts[command.prompt];
      const question = prompt ? `${prompt.text}, ${who(prompt.creature)}` : "An answer";
      return `${question}: ${answerText(command, prompt)}`;
    }
    case "adjust_counter": {
      const change = `${signed(command.by)} ${counter(command.counter, command.creature)}`;
      return command.creature ? `${change} for ${who(command.creature)}` : change;
    }
    case "spend_counter":
      return `${who(command.creature)} spends 1 of their ${counter(command.counter, command.creature)}`;
    case "rest":
      return `Rest for ${command.targets ? names(view, command.targets) : "the party"}`;
    case "add_status":
      return `${command.name}${command.value ? ` ${command.value}` : ""} on ${names(view, command.targets)}`;
    case "remove_status":
      return `End ${command.name} on ${names(view, command.targets)}`;
    case "status_damage":
      return `${command.skip ? "Skip" : "Deal"} ${command.status} damage to ${who(command.creature)}`;
    case "resolve_hit":
      return `Pay for ${hit(command.hit)}`;
    case "approve_hit":
      return `Approve ${hit(command.hit)}`;
    case "dismiss_hit":
      return `Dismiss ${hit(command.hit)}`;
    case "adjust_pool": {
      const changes = POOL_POINTS.flatMap(([points, word]) => {
        const change = command[points];
        return change ? [`${signed(change)} to the pool’s ${word} points`] : [];
      });
      return changes.join(", ") || "Change the pool";
    }
    case "roll_pace":
      return `Roll ${words.initiative}${command.targets ? ` for ${names(view, command.targets)}` : ""}`;
    case "set_pace":
      return command.pace === null
        ? `No ${words.initiative} for ${who(command.creature)}`
        : `${capitalised(words.initiative)} ${command.pace} for ${who(command.creature)}`;
    case "move_in_order":
      return `Move ${who(command.creature)} ${command.before ? `before ${who(command.before)}` : "to the end"}`;
    case "share_turn":
      return `One turn for ${names(view, command.creatures)}`;
    case "split_turn":
      return `A turn of its own for ${who(command.creature)}`;
    case "add_turn_row":
      return `Add ${command.name} to ${encounter(command.encounter)}`;
    case "next_turn":
      return "Next turn";
    case "previous_turn":
      return "Back a turn";
    case "delay_turn":
      return "Delay the turn";
    case "give_turn":
      return `Give the turn to ${who(command.to)}`;
    case "add_hunter":
      return `Add ${command.name} to the party`;
    case "claim":
      return `Play ${who(command.creature)}`;
    case "level_up":
      return `Level ${command.to_level} for ${who(command.creature)}`;
    case "reroll":
      return `Reroll a hit die of ${who(command.creature)}`;
    case "set_durability":
      return `Durability ${command.durability} for ${who(command.creature)}`;
    case "edit_creature":
      return `${verbOfEdit(command)} ${who(command.creature)}`;
    case "remove_creatures":
      return `Remove ${names(view, command.creatures)}`;
    case "add_horrors":
    case "add_monsters":
      return `Add ${command.count ?? 1} × ${command.name ?? "an entry"} to ${encounter(command.encounter)}`;
    case "save_entry":
      return `Save ${command.sheet.name} in the bestiary`;
    case "delete_entries":
      return "Delete from the bestiary";
    case "create_encounter":
      return `New encounter: ${command.name}`;
    case "edit_encounter":
      return `Edit ${encounter(command.encounter)}`;
    case "copy_encounter":
      return `Copy ${encounter(command.encounter)}`;
    case "delete_encounter":
      return `Delete ${encounter(command.encounter)}`;
    case "start_encounter":
      return `Start ${encounter(command.encounter)}`;
    case "end_encounter":
      return `End ${encounter(command.encounter)}`;
    case "roll_budget":
      return `Set the budget of ${encounter(command.encounter)}`;
    case "allocate":
      return `Share out the budget of ${encounter(command.encounter)}`;
    case "roll_dice":
      return `Roll ${command.dice}`;
    case "announce":
      return `Announce “${command.text}”`;
    case "undo":
      return "Undo an action";
    case "rename_room":
      return `Rename the room to ${command.name}`;
    case "set_settings":
      return "Change the room’s settings";
    case "set_game":
      return "Change the room’s game";
    case "set_role":
      return `Change the role of ${member(command.member)}`;
    case "remove_member":
      return `Remove ${member(command.member)} from the room`;
    case "rotate_invite":
      return "Replace the invite link";
    case "rotate_watch_token":
      return "Replace the display link";
    case "approve_seat":
      return "Let a device in";
    case "approve_seats":
      return "Let the waiting players in";
    case "revoke_token":
      return "Sign a device out";
    case "take_tabletop":
    case "sync_hp":
    case "sync_tokens":
    case "follow_combat":
    case "sync_combat":
    case "move_link":
      return "Sync with a tabletop";
    case "add_tokens":
      return "Add a tabletop’s tokens";
    case "link_tokens":
      return "Link a tabletop’s tokens";
    case "unlink_tokens":
      return "Unlink a tabletop’s tokens";
    case "forget_tabletop":
      return "Remove a tabletop";
    case "settle_link":
      return "Settle a difference with a tabletop";
    case "batch": {
      const parts = [...new Set(command.commands.map((part) => describe(part, view, words)))];
      const untold = parts.length - MOST_PARTS_TOLD;
      return parts.slice(0, MOST_PARTS_TOLD).join("; ") + (untold > 0 ? `; and ${untold} more` : "");
    }
  }
}

function verbOfEdit({
  type,
  creature,
  hidden,
  ...others
}: Extract<Command, { type: "edit_creature" }>): string {
  if (hidden === undefined || Object.keys(others).length > 0) return "Edit";
  return hidden ? "Hide" : "Reveal";
}
