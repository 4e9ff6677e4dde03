/** What the builder, Reinforce and the Bestiary screen share in adding enemies from an entry. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { capitalised, type Live, useLive } from "../../live";
import { undoButton } from "../../live/undo";
import { Segmented, type ShowError, toast } from "../../ui";
import { MaximumHp } from "../creatures/game-fields";
import { shortened } from "../words";
import { type Addition, type Choices, canRollHp, commandToAdd, needsMaximum } from "./adding";

const ROLL_HP = "roll-hp";

interface Bound<Value> {
  value: Value;
  onValue: (value: Value) => void;
}

/** A GM who rolls HP nearly always does, so the device remembers the choice. */
export function useRollHp(): Bound<boolean> {
  const { kept } = useLive();
  const [value, setValue] = useState(() => kept.read<boolean>(ROLL_HP) ?? false);
  const onValue = (rolls: boolean): void => {
    setValue(rolls);
    kept.write(ROLL_HP, rolls);
  };
  return { value, onValue };
}

/** The entry's HP, where there is anything to choose or type. */
export function EntryHp(props: {
  addition: Addition;
  rollHp: Bound<boolean>;
  maxHp: Bound<string>;
}): JSX.Element | null {
  const { entry, game } = props.addition;
  if (needsMaximum(props.addition))
    return <MaximumHp hint="There is no budget to draw on now." {...props.maxHp} />;
  if (!canRollHp(props.addition)) return null;
  return (
    <Segmented
      label={capitalised(game.words.hp)}
      hideLabel
      name="roll_hp"
      options={[
        ["average", `Average, ${entry.max_hp} ${game.words.hp}`],
        ["rolled", `Roll ${entry.hp_dice} for each`],
      ]}
      value={props.rollHp.value ? "rolled" : "average"}
      onValue={(choice) => props.rollHp.onValue(choice === "rolled")}
    />
  );
}

/** Says what was added, with an Undo, as the encounter itself may be out of sight. */
export async function addFromEntry(
  live: Live,
  addition: Addition,
  choices: Choices,
  showError: ShowError,
): Promise<boolean> {
  const answer = await live.act(commandToAdd(addition, choices), showError);
  if (!answer) return false;
  const undo = undoButton(live, answer.action);
  toast(`Added ${answer.result.creatures?.length} × ${shortened(addition.entry.name)}.`, { action: undo });
  return true;
}
