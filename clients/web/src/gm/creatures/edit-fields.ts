/** The Edit form's fields, and the commands that save the changes to them. */

import type { Command } from "@hitpool/sdk";
import { type Creature, isHidden } from "../room";
import { numberIn } from "../words";

/** The choices under "Run by" that are not a member's id. */
export const UNCLAIMED = "";
export const ALLY = "ally";

export function fieldsOf(creature: Creature) {
  const text = (value: number | undefined): string => String(value ?? "");
  const health = creature.kind === "monster" ? undefined : creature;
  const hunter = creature.kind === "hunter" ? creature : undefined;
  const horror = creature.kind === "horror" ? creature : undefined;
  const monster = creature.kind === "monster" ? creature : undefined;
  return {
    name: creature.name,
    notes: creature.notes ?? "",
    pace: text(creature.pace_bonus ?? 0),
    hidden: isHidden(creature),
    hp: text(health?.hp),
    maxHp: text(health?.max_hp),
    tempHp: text(health?.temp_hp),
    runBy: hunter?.ally ? ALLY : (hunter?.owner ?? UNCLAIMED),
    level: horror?.level ?? "",
    role: horror?.role ?? "group",
    cm: text(horror?.cm),
    worth: text(monster?.worth),
    boss: monster?.boss ?? false,
    card: monster?.card ?? "",
  };
}

type Fields = ReturnType<typeof fieldsOf>;
export type Typed = Omit<Fields, "cm"> & { cm: string | undefined };

const LABELS: Record<keyof Fields, string> = {
  name: "Name",
  notes: "Private notes",
  pace: "Pace bonus",
  hidden: "Hidden",
  hp: "HP",
  maxHp: "Maximum",
  tempHp: "Temporary",
  runBy: "Run by",
  level: "Level",
  role: "Role",
  cm: "CM",
  worth: "Worth",
  boss: "Boss",
  card: "Class card",
};

export function labelsOf(edits: Partial<Typed>): string[] {
  return (Object.keys(edits) as (keyof Typed)[]).map((field) => LABELS[field]);
}

function numberIfChanged(typed: string | undefined, now: string): number | undefined {
  return numberIn(typed) === numberIn(now) ? undefined : numberIn(typed);
}

/** For a field in which empty means 0. */
function zeroedIfChanged(typed: string | undefined, now: string): number | undefined {
  return typed === undefined || Number(typed) === Number(now) ? undefined : Number(typed);
}

/** The new maximum is sent before the new HP, because the HP may be above the old maximum. */
export function commandsFor(edited: Creature, edits: Partial<Typed>): Command[] {
  const creature = edited.id;
  const now = fieldsOf(edited);
  const { hp, tempHp, maxHp, pace, cm, worth, runBy, ...asTyped } = edits;
  // A CM that is sent stops following the level. So one that was typed back as it was is sent only along with
  // a new level, where it means "keep this CM".
  const levelChanges = edits.level !== undefined && edits.level !== now.level;
  const fields = {
    ...asTyped,
    max_hp: numberIfChanged(maxHp, now.maxHp),
    pace_bonus: zeroedIfChanged(pace, now.pace),
    cm: levelChanges ? numberIn(cm) : numberIfChanged(cm, now.cm),
    worth: numberIfChanged(worth, now.worth),
    ...(runBy !== undefined && {
      ally: runBy === ALLY,
      owner: runBy === ALLY || runBy === UNCLAIMED ? null : runBy,
    }),
  };
  const commands: Command[] = [];
  if (Object.values(fields).some((value) => value !== undefined))
    commands.push({ type: "edit_creature", creature, ...fields });
  const newHp = numberIfChanged(hp, now.hp);
  if (newHp !== undefined) commands.push({ type: "set_hp", creature, hp: newHp });
  const newTempHp = zeroedIfChanged(tempHp, now.tempHp);
  if (newTempHp !== undefined) commands.push({ type: "set_temp_hp", creature, temp_hp: newTempHp });
  return commands;
}
