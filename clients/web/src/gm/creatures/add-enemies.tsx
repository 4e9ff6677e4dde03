/** Forms that add enemies: to an encounter being built, or to the running one as reinforcements. */

import type { Command } from "@hitpool/sdk";
import type { ComponentChildren, JSX } from "preact";
import { Button, Check, Dialog, Field, Name, Segmented, Select } from "../../ui";
import { type Draft, NameField, NumberField, SingleSubmitForm, useDraft, useReference } from "../forms";
import { closeAfter, closeDialog } from "../navigation";
import { type Encounter, useRoom } from "../room";
import { numberIn } from "../words";
import { classCalled, newestOfEachClass } from "./monster-classes";

export const ROLES = [
  ["group", "Group"],
  ["elite", "Elite"],
  ["solo", "Solo"],
] as const;
export type Role = (typeof ROLES)[number][0];

const COMMON = { name: "", count: "1", hidden: false, pace: "" };

interface AddProps {
  encounter: Encounter;
  inDialog?: boolean;
}

export function AddEnemies(props: AddProps): JSX.Element {
  return props.encounter.mode === "collective" ? <AddMonsters {...props} /> : <AddHorrors {...props} />;
}

export function ReinforceDialog(): JSX.Element {
  const { fight } = useRoom();
  return (
    <Dialog title="Reinforcements" onClose={closeDialog}>
      {fight ? <AddEnemies encounter={fight} inDialog /> : <p>The fight has ended.</p>}
    </Dialog>
  );
}

type Common = { encounter: string; name: string; count?: number; hidden: boolean; pace_bonus?: number };

/** The form for Horrors and monsters alike. `children` are the fields that only one kind has. */
function EnemyForm(
  props: AddProps & {
    draft: Draft<typeof COMMON>;
    noun: string;
    example: string;
    command: (common: Common) => Command;
    onDone: () => void;
    /** Goes above the name. */
    header?: ComponentChildren;
    children: ComponentChildren;
  },
): JSX.Element {
  const { act } = useRoom();
  const { values, bind, reset } = props.draft;
  const nameId = `new-enemy-${props.encounter.id}`;
  const add = async (): Promise<void> => {
    const { name, hidden } = values;
    const common = {
      encounter: props.encounter.id,
      name,
      hidden,
      count: numberIn(values.count),
      pace_bonus: numberIn(values.pace),
    };
    const adding = act(props.command(common));
    if (props.inDialog) return closeAfter(adding);
    if (!(await adding)) return;
    reset("name", "count", "hidden", "pace");
    props.onDone();
    document.getElementById(nameId)?.focus();
  };
  return (
    <SingleSubmitForm onSubmit={add}>
      {props.header}
      <div class="fields">
        <NameField
          id={nameId}
          class="long"
          placeholder={props.example}
          autofocus={props.inDialog}
          {...bind("name")}
        />
        <NumberField label="How many" min={1} required {...bind("count")} />
      </div>
      {props.children}
      <div class="fields">
        <NumberField label="Pace bonus" placeholder="0" {...bind("pace")} />
        <Check label="Hidden" {...bind("hidden")} />
        <Button
          type="submit"
          icon="plus"
          variant={props.inDialog || props.encounter.creatures.length === 0 ? "primary" : undefined}
        >
          Add {props.noun}
        </Button>
      </div>
    </SingleSubmitForm>
  );
}

export function LevelSelect(props: { value: string; onValue: (level: string) => void }): JSX.Element {
  const levels = useReference()?.levels ?? [props.value];
  return <Select label="Level" options={levels.map((level) => [level, level])} {...props} />;
}

function AddHorrors(props: AddProps): JSX.Element {
  const prepared = props.encounter.status === "prepared";
  const draft = useDraft(COMMON);
  const usualCm = useReference()?.usual_cm;
  const { values, bind, reset } = useDraft({
    source: prepared ? "budget" : "typed",
    level: "1",
    role: "group" as Role,
    cm: "",
    maxHp: "",
  });
  const { source, level, role } = values;
  const health =
    source === "typed" ? { max_hp: numberIn(values.maxHp) } : { level, role, cm: numberIn(values.cm) };
  return (
    <EnemyForm
      {...props}
      draft={draft}
      noun="Horrors"
      example="Ghoul"
      command={(common) => ({ type: "add_horrors", ...common, ...health })}
      onDone={() => reset("cm", "maxHp")}
    >
      {prepared && (
        <Segmented
          label="Their HP"
          hideLabel
          options={[
            ["budget", "HP from the budget"],
            ["typed", "Type their HP"],
          ]}
          {...bind("source")}
        />
      )}
      {source === "typed" ? (
        <NumberField
          label="Maximum HP"
          hint="Each one’s own, outside the budget."
          min={1}
          required
          {...bind("maxHp")}
        />
      ) : (
        <div class="fields">
          <LevelSelect {...bind("level")} />
          <NumberField
            label="CM"
            title="Core Modifier"
            placeholder={String(usualCm?.[level] ?? "")}
            {...bind("cm")}
          />
          <Segmented class="long" label="Role" options={ROLES} {...bind("role")} />
        </div>
      )}
    </EnemyForm>
  );
}

function AddMonsters(props: AddProps): JSX.Element {
  const classes = newestOfEachClass(useRoom().creatures(props.encounter.creatures));
  const draft = useDraft(COMMON);
  const known = classCalled(draft.values.name, classes);
  const { values, edits, bind, reset } = useDraft({
    worth: String(known?.worth ?? 1),
    boss: known?.boss ?? false,
    card: known?.card ?? "",
  });
  // More of a class take its figures from the server, so for them only what the GM has typed is sent.
  const { worth, boss, card } = known ? edits : values;
  const resetFigures = (): void => reset("worth", "boss", "card");
  const choose = (name: string): void => {
    draft.bind("name").onValue(name);
    resetFigures();
  };
  const offer = classes.length > 0 && (
    <fieldset>
      <legend class="legend">More of a class</legend>
      <div class="row wrap tight">
        {classes.map((monster) => (
          <Button key={monster.id} aria-pressed={monster === known} onClick={() => choose(monster.class)}>
            <Name>{monster.class}</Name>
          </Button>
        ))}
      </div>
    </fieldset>
  );
  return (
    <EnemyForm
      {...props}
      draft={draft}
      header={offer}
      noun="monsters"
      example="Goblin"
      command={(common) => ({ type: "add_monsters", ...common, worth: numberIn(worth), boss, card })}
      onDone={resetFigures}
    >
      <div class="fields">
        <NumberField label="Worth" min={1} required {...bind("worth")} />
        <Field class="long" label="Class card" placeholder="Move 6, defence 2" {...bind("card")} />
        <Check label="Boss" {...bind("boss")} />
      </div>
    </EnemyForm>
  );
}
