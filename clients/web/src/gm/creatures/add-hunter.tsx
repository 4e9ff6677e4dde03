/** Adds a Hunter for a player to claim, or an ally that the GM runs. */

import type { JSX } from "preact";
import { Button, Check, Field, Segmented } from "../../ui";
import { FormDialog, NameField, NumberField, useDraft } from "../forms";
import { useRoom } from "../room";
import { FACES, facesIn, numberIn } from "../words";

const METHODS = [
  ["average", "Average"],
  ["rolled", "Rolled"],
  ["known", "I know it"],
] as const;

export function AddHunterDialog(): JSX.Element {
  const { act } = useRoom();
  const { values, bind } = useDraft({
    name: "",
    level: "1",
    durability: "0",
    pace: "0",
    method: "average" as (typeof METHODS)[number][0],
    faces: "",
    maxHp: "",
    ally: false,
  });
  const { name, method, ally } = values;
  const add = () =>
    act({
      type: "add_hunter",
      name,
      ally,
      level: numberIn(values.level),
      durability: numberIn(values.durability),
      pace_bonus: numberIn(values.pace),
      ...(method === "known" ? { max_hp: numberIn(values.maxHp) } : { method }),
      rolls: method === "rolled" ? facesIn(values.faces) : undefined,
    });
  return (
    <FormDialog title="Add a Hunter" onSubmit={add}>
      <NameField autofocus {...bind("name")} />
      <div class="fields">
        <NumberField label="Level" min={1} {...bind("level")} />
        <NumberField label="Durability" title="The modifier, not the score" {...bind("durability")} />
        <NumberField label="Pace bonus" {...bind("pace")} />
      </div>
      <Segmented label="Hit points" options={METHODS} {...bind("method")} />
      {method === "rolled" && (
        <Field
          label="Real dice"
          hint="Two d8 for level 1, then one a level. Leave it empty and Hitpool rolls."
          {...FACES}
          {...bind("faces")}
        />
      )}
      {method === "known" && <NumberField label="Maximum HP" min={1} required {...bind("maxHp")} />}
      <Check label="An ally: I run it, and nobody can claim it" {...bind("ally")} />
      <Button type="submit" variant="primary">
        Add to the party
      </Button>
    </FormDialog>
  );
}
