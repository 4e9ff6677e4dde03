/** Adds a Hunter for a player to claim, or an ally that the GM runs. */

import type { Command } from "@hitpool/sdk";
import type { JSX } from "preact";
import { FACES_FIELD, facesIn } from "../../live/faces";
import { warningAboutDurability, warningAboutName } from "../../live/hunter-hints";
import { Button, Check, Dialog, Field, Form, Notice, Segmented, type ShowError, useDraft } from "../../ui";
import { NameField, NumberField } from "../forms";
import { closeAfter, closeDialog } from "../navigation";
import { useRoom } from "../room";
import { numberIn } from "../words";
import { sendForm } from "./send-form";

const METHODS = [
  ["average", "Average"],
  ["rolled", "Rolled"],
  ["known", "I know it"],
] as const;

export function AddHunterDialog(): JSX.Element {
  const { live, view } = useRoom();
  const { values, bind, reset } = useDraft(
    {
      name: "",
      level: "1",
      durability: "0",
      pace: "0",
      method: "average" as (typeof METHODS)[number][0],
      faces: "",
      maxHp: "",
      ally: false,
    },
    "new-hunter",
  );
  const { name, method, ally } = values;
  const warning = warningAboutName(name, view) ?? warningAboutDurability(values.durability);
  const command: Command = {
    type: "add_hunter",
    name,
    ally,
    level: numberIn(values.level),
    durability: numberIn(values.durability),
    pace_bonus: numberIn(values.pace),
    ...(method === "known" ? { max_hp: numberIn(values.maxHp) } : { method }),
    rolls: method === "rolled" ? facesIn(values.faces) : undefined,
  };
  const add = async (showError: ShowError): Promise<unknown> => {
    const outcome = await sendForm(live, [command], showError);
    if (outcome) reset();
    return outcome;
  };
  return (
    <Dialog title="Add a Hunter" onClose={closeDialog}>
      <Form onSubmit={(showError) => closeAfter(add(showError))}>
        <NameField autofocus name="name" {...bind("name")} />
        <div class="fields">
          <NumberField label="Level" min={1} name="level" {...bind("level")} />
          <NumberField
            label="Durability"
            title="The modifier, not the score"
            name="durability"
            {...bind("durability")}
          />
          <NumberField label="Pace bonus" name="pace_bonus" {...bind("pace")} />
        </div>
        {warning && <Notice tone="accent">{warning}</Notice>}
        <Segmented label="Hit points" options={METHODS} {...bind("method")} />
        {method === "rolled" && (
          <Field
            label="Real dice"
            hint="Two d8 for level 1, then one a level, with spaces between: 5 3. Leave it empty and Hitpool rolls."
            {...FACES_FIELD}
            name="rolls"
            {...bind("faces")}
          />
        )}
        {method === "known" && (
          <NumberField label="Maximum HP" min={1} required name="max_hp" {...bind("maxHp")} />
        )}
        <Check label="An ally: I run it, and nobody can claim it" {...bind("ally")} />
        <Button type="submit" variant="primary">
          Add to the party
        </Button>
      </Form>
    </Dialog>
  );
}
