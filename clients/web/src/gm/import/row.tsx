/** One row of a file, as it was understood. Its controls appear once it is ticked. */

import type { Row } from "@hitpool/sdk";
import type { JSX } from "preact";
import { Chip, classes, Select } from "../../ui";
import { ROLES } from "../creatures/add-enemies";
import { NumberField } from "../forms";
import { useRoom } from "../room";
import { capitalised } from "../words";
import type { Edit, Pick } from "./picks";

const KINDS = [
  ["hunter", "Hunter"],
  ["horror", "Horror"],
  ["monster", "Monster"],
] as const;

function health({ kind, max_hp, hp, worth, durability, level, role }: Row): string {
  if (kind === "monster") return worth ? `worth ${worth}` : "no worth";
  if (max_hp) return hp === undefined || hp === max_hp ? `${max_hp} HP` : `${hp} of ${max_hp} HP`;
  if (durability !== undefined) return `HP from Durability ${durability}`;
  return level !== undefined && role ? "HP from the budget" : "no maximum HP";
}

function describeRow(row: Row): string {
  const { kind, level, role, temp_hp } = row;
  const parts = [
    level !== undefined && `level ${level}`,
    role,
    health(row),
    temp_hp && `${temp_hp} temporary`,
  ];
  return [capitalised(kind), ...parts.filter(Boolean)].join(" · ");
}

interface RowProps {
  pick: Pick;
  /** Horrors that have a level draw on the budget. */
  budget: boolean;
  onEdit: (change: Edit) => void;
}

export function RowItem(props: RowProps): JSX.Element {
  const { found, row, picked, present } = props.pick;
  return (
    <li class="row wrap" aria-label={row.name}>
      <label class="check">
        <input
          type="checkbox"
          checked={picked}
          onChange={(event) => props.onEdit({ picked: event.currentTarget.checked })}
        />
        <span class="grow">
          <b>{row.name}</b> {present && <Chip tone="info">Already in the party</Chip>}
          <small class="muted">
            {describeRow(row)} · {found.where}
          </small>
          {found.note && <small class="import-note">{found.note}</small>}
        </span>
      </label>
      {picked && <Controls {...props} />}
    </li>
  );
}

function Controls({ pick: { row, edit, asks }, budget, onEdit }: RowProps): JSX.Element {
  const levels = useRoom().live.reference.value?.levels ?? [];
  const ranked = budget && row.kind === "horror";
  return (
    <div class="import-controls row wrap">
      {asks && (
        <NumberField
          class={classes(!row[asks] && "wanted")}
          label={asks === "worth" ? "Worth" : "Max HP"}
          min={1}
          required
          value={edit[asks] ?? ""}
          onValue={(typed) => onEdit({ [asks]: typed })}
        />
      )}
      {ranked && (
        <Select
          label="Level"
          options={[["", "None"], ...levels.map((level) => [level, level] as const)]}
          value={String(row.level ?? "")}
          onValue={(level) => onEdit({ level })}
        />
      )}
      {ranked && row.level !== undefined && (
        <Select
          label="Role"
          options={ROLES}
          value={row.role ?? "group"}
          onValue={(role) => onEdit({ role })}
        />
      )}
      <Select
        class="kind"
        label="Kind"
        options={KINDS}
        value={row.kind}
        onValue={(kind) => onEdit({ kind })}
      />
      <NumberField
        class="count"
        label="Count"
        min={1}
        value={edit.count ?? String(row.count)}
        onValue={(count) => onEdit({ count })}
      />
    </div>
  );
}
