/** Edits any creature. Only changed fields are sent, so a hit that lands meanwhile is not overwritten. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import {
  Button,
  Check,
  Dialog,
  type Draft,
  Field,
  Form,
  Notice,
  Segmented,
  Select,
  type ShowError,
  TextArea,
  useDraft,
} from "../../ui";
import { NameField, NumberField } from "../forms";
import { closeAfter, closeDialog } from "../navigation";
import { type Creature, useRoom } from "../room";
import { LevelSelect, ROLES } from "./add-enemies";
import { ALLY, commandsFor, fieldsOf, labelsOf, type Typed, UNCLAIMED } from "./edit-fields";
import { LevelControls } from "./level-controls";
import { sendForm } from "./send-form";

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
  const { live } = useRoom();
  // The CM has no current value here, so that one typed back as it was still counts as typed. See `commandsFor`.
  const { edits, bind, reset } = useDraft<Typed>(
    { ...fieldsOf(creature), cm: undefined },
    `edit.${creature.id}`,
  );
  const commands = commandsFor(creature, edits);
  const [resumed] = useState(commands.length > 0);
  const save = async (showError: ShowError): Promise<unknown> => {
    const outcome = await sendForm(live, commands, showError);
    if (outcome) reset();
    // Notes are slow to type again, so they are kept until the server has them.
    if (outcome === "waiting" && edits.notes !== undefined) bind("notes").onValue(edits.notes);
    return outcome;
  };
  return (
    <Form onSubmit={(showError) => closeAfter(save(showError))}>
      {resumed && commands.length > 0 && (
        <Notice icon="edit" action={<Button onClick={() => reset()}>Discard</Button>}>
          Not saved yet: {labelsOf(edits).join(", ")}.
        </Notice>
      )}
      <div class="fields">
        <NameField class="long" autofocus name="name" {...bind("name")} />
        <NumberField label="Pace bonus" name="pace_bonus" {...bind("pace")} />
      </div>
      {creature.kind !== "monster" && creature.max_hp !== undefined && (
        <div class="fields">
          <NumberField label="HP" min={0} required name="hp" {...bind("hp")} />
          <NumberField label="Maximum" min={1} required name="max_hp" {...bind("maxHp")} />
          <NumberField label="Temporary" min={0} name="temp_hp" {...bind("tempHp")} />
        </div>
      )}
      <KindFields creature={creature} bind={bind} />
      <TextArea label="Private notes" placeholder="Only GMs see these." name="notes" {...bind("notes")} />
      <div class="fields">
        {creature.kind !== "hunter" && <Check label="Hidden from the table" {...bind("hidden")} />}
        <Button type="submit" variant="primary">
          Save
        </Button>
      </div>
    </Form>
  );
}

function KindFields({
  creature,
  bind,
}: {
  creature: Creature;
  bind: Draft<Typed>["bind"];
}): JSX.Element | null {
  const { members } = useRoom().view;
  if (creature.kind === "hunter") {
    const people = Object.entries(members).map(([id, { name }]) => [id, name] as const);
    return (
      <Select
        label="Run by"
        options={[[UNCLAIMED, "Nobody yet: free to claim"], [ALLY, "The GM, as an ally"], ...people]}
        name="owner"
        {...bind("runBy")}
      />
    );
  }
  if (creature.kind === "monster") {
    return (
      <div class="fields">
        <NumberField label="Worth" min={1} required name="worth" {...bind("worth")} />
        <Field class="long" label="Class card" name="card" {...bind("card")} />
        <Check label="Boss" {...bind("boss")} />
      </div>
    );
  }
  if (creature.level === undefined || creature.role === undefined) return null;
  return (
    <div class="fields">
      <LevelSelect {...bind("level")} />
      <NumberField
        label="CM"
        title="Core Modifier"
        name="cm"
        {...bind("cm")}
        value={bind("cm").value ?? fieldsOf(creature).cm}
      />
      <Segmented class="long" label="Role" options={ROLES} name="role" {...bind("role")} />
    </div>
  );
}
