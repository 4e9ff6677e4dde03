/** Puts a status on creatures, or takes one off. */

import type { JSX } from "preact";
import { Button } from "../../ui";
import { FormDialog, NameField, NumberField, useDraft, useReference } from "../forms";
import { closeAfter } from "../navigation";
import { useRoom } from "../room";
import { named, numberIn } from "../words";

export function StatusDialog({ ids }: { ids: string[] }): JSX.Element {
  const { act, creatures } = useRoom();
  const reference = useReference();
  const { values, bind } = useDraft({ name: "", rounds: "" });
  const targets = creatures(ids);
  const targetsWith = (name: string) =>
    targets.filter(({ statuses }) => statuses?.some((status) => status.name === name));
  const activeStatuses = [
    ...new Set(targets.flatMap(({ statuses }) => statuses?.map(({ name }) => name) ?? [])),
  ];
  const typed = values.name.trim();
  const offered =
    reference?.statuses.filter((name) => name.toLowerCase().startsWith(typed.toLowerCase())) ?? [];
  // Typing "bur" is enough for Burning. Anything else is the GM's own label.
  const chosen = offered.length === 1 ? (offered[0] as string) : typed;
  const add = (name: string) =>
    act({ type: "add_status", targets: targets.map(({ id }) => id), name, rounds: numberIn(values.rounds) });
  return (
    <FormDialog title={`Statuses: ${named(targets)}`} onSubmit={() => add(chosen)}>
      {activeStatuses.length > 0 && (
        <div class="row wrap tight">
          {activeStatuses.map((name) => (
            <Button
              key={name}
              icon="close"
              aria-label={`Remove ${name}`}
              onClick={() =>
                act({ type: "remove_status", name, targets: targetsWith(name).map(({ id }) => id) })
              }
            >
              {name}
            </Button>
          ))}
        </div>
      )}
      <div class="fields">
        <NameField
          label="Status"
          class="long"
          placeholder="Pick below, or type any"
          autofocus
          {...bind("name")}
        />
        <NumberField label="Rounds" placeholder="No end" min={1} {...bind("rounds")} />
      </div>
      {typed && (
        <Button type="submit" variant="primary">
          Add {chosen}
        </Button>
      )}
      <div class="status-grid">
        {offered.map((name) => (
          <Button key={name} onClick={() => closeAfter(add(name))}>
            {name}{" "}
            {reference?.status_dice[name] && (
              <span class="chip tone-damage">{reference.status_dice[name]}</span>
            )}
          </Button>
        ))}
      </div>
    </FormDialog>
  );
}
