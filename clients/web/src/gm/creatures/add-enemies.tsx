/** Forms that add enemies: to an encounter being built, or to the running one as reinforcements. */

import type { JSX } from "preact";
import { Dialog, Segmented, Select, useDraft } from "../../ui";
import { NumberField } from "../forms";
import { closeDialog } from "../navigation";
import { useRoom } from "../room";
import { numberIn } from "../words";
import { AddMonsters } from "./add-monsters";
import { type AddProps, EnemyForm, useEnemyDraft } from "./enemy-form";

export const ROLES = [
  ["group", "Group"],
  ["elite", "Elite"],
  ["solo", "Solo"],
] as const;
export type Role = (typeof ROLES)[number][0];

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

export function LevelSelect(props: { value: string; onValue: (level: string) => void }): JSX.Element {
  const levels = useRoom().live.reference.value?.levels ?? [props.value];
  return <Select name="level" label="Level" options={levels.map((level) => [level, level])} {...props} />;
}

function AddHorrors(props: AddProps): JSX.Element {
  const prepared = props.encounter.status === "prepared";
  const draft = useEnemyDraft(props.encounter);
  const usualCm = useRoom().live.reference.value?.usual_cm;
  const { values, bind, reset } = useDraft(
    {
      source: "budget",
      level: "1",
      role: "group" as Role,
      cm: "",
      maxHp: "",
      hidden: false,
    },
    `new-horror.${props.encounter.id}`,
  );
  const { level, role } = values;
  // The budget may have been chosen in the builder, before the fight began.
  const source = prepared ? values.source : "typed";
  const health =
    source === "typed" ? { max_hp: numberIn(values.maxHp) } : { level, role, cm: numberIn(values.cm) };
  return (
    <EnemyForm
      {...props}
      draft={draft}
      hidden={bind("hidden")}
      noun="Horrors"
      example="Ghoul"
      command={(common) => ({ type: "add_horrors", ...common, ...health })}
      onDone={() => reset("cm", "maxHp", "hidden")}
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
          name="max_hp"
          {...bind("maxHp")}
        />
      ) : (
        <div class="fields">
          <LevelSelect {...bind("level")} />
          <NumberField
            label="CM"
            title="Core Modifier"
            placeholder={String(usualCm?.[level] ?? "")}
            name="cm"
            {...bind("cm")}
          />
          <Segmented class="long" label="Role" options={ROLES} name="role" {...bind("role")} />
        </div>
      )}
    </EnemyForm>
  );
}
