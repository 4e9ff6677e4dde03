/** Edits any creature. Only touched fields are sent, so a hit that lands meanwhile is not overwritten. */

import type { JSX } from "preact";
import { Button, Check, Dialog, Field, Segmented, Select, TextArea } from "../../ui";
import { type Draft, NameField, NumberField, SingleSubmitForm, useDraft } from "../forms";
import { closeAfter, closeDialog } from "../navigation";
import { type Creature, useRoom } from "../room";
import { LevelSelect, ROLES } from "./add-enemies";
import { ALLY, commandsFor, type Fields, fieldsOf, UNCLAIMED } from "./edit-fields";
import { LevelControls } from "./level-controls";

export function EditDialog({ id }: { id: string }): JSX.Element {
  const [creature] = useRoom().creatures([id]);
  return (
    <Dialog title={creature ? `Edit ${creature.name}` : "Edit"} onClose={closeDialog}>
      {creature ? <EditForm creature={creature} /> : <p>This creature has been removed.</p>}
      {creature?.kind === "hunter" && <LevelControls hunter={creature} />}
    </Dialog>
  );
}

function EditForm({ creature }: { creature: Creature }): JSX.Element {
  const { act } = useRoom();
  const { edits, bind } = useDraft(fieldsOf(creature));
  const save = async (): Promise<boolean> => {
    for (const command of commandsFor(creature, edits)) {
      if (!(await act(command))) return false;
    }
    return true;
  };
  return (
    <SingleSubmitForm onSubmit={() => closeAfter(save())}>
      <div class="fields">
        <NameField class="long" autofocus {...bind("name")} />
        <NumberField label="Pace bonus" {...bind("pace")} />
      </div>
      {creature.kind !== "monster" && creature.max_hp !== undefined && (
        <div class="fields">
          <NumberField label="HP" min={0} required {...bind("hp")} />
          <NumberField label="Maximum" min={1} required {...bind("maxHp")} />
          <NumberField label="Temporary" min={0} {...bind("tempHp")} />
        </div>
      )}
      <KindFields creature={creature} bind={bind} />
      <TextArea label="Private notes" placeholder="Only GMs see these." {...bind("notes")} />
      <div class="fields">
        {creature.kind !== "hunter" && <Check label="Hidden from the table" {...bind("hidden")} />}
        <Button type="submit" variant="primary">
          Save
        </Button>
      </div>
    </SingleSubmitForm>
  );
}

function KindFields({
  creature,
  bind,
}: {
  creature: Creature;
  bind: Draft<Fields>["bind"];
}): JSX.Element | null {
  const { members } = useRoom().view;
  if (creature.kind === "hunter") {
    const people = Object.entries(members).map(([id, { name }]) => [id, name] as const);
    return (
      <Select
        label="Run by"
        options={[[UNCLAIMED, "Nobody yet: free to claim"], [ALLY, "The GM, as an ally"], ...people]}
        {...bind("runBy")}
      />
    );
  }
  if (creature.kind === "monster") {
    return (
      <div class="fields">
        <NumberField label="Worth" min={1} required {...bind("worth")} />
        <Field class="long" label="Class card" {...bind("card")} />
        <Check label="Boss" {...bind("boss")} />
      </div>
    );
  }
  if (creature.level === undefined || creature.role === undefined) return null;
  return (
    <div class="fields">
      <LevelSelect {...bind("level")} />
      <NumberField label="CM" title="Core Modifier" {...bind("cm")} />
      <Segmented class="long" label="Role" options={ROLES} {...bind("role")} />
    </div>
  );
}
