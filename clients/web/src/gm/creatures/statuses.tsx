/** Puts a status on creatures, or takes one off. What is typed is what is added, unless a suggestion is chosen. */

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, Dialog, Form, type ShowError, useDraft } from "../../ui";
import { NameField, NumberField } from "../forms";
import { closeAfter, closeDialog } from "../navigation";
import { type Creature, useRoom } from "../room";
import { named, numberIn } from "../words";
import { sendForm } from "./send-form";

export function StatusDialog({ ids }: { ids: string[] }): JSX.Element {
  const { live, creatures } = useRoom();
  const reference = live.reference.value;
  const targets = creatures(ids);
  const { values, bind, reset } = useDraft({ name: "", rounds: "" }, `status.${ids.join()}`);
  /** The suggestion that the arrow keys have reached. */
  const [suggestion, setSuggestion] = useState<string>();
  const pressed = useRef<string | undefined>(undefined);
  const typed = values.name.trim();
  const offered =
    reference?.statuses.filter((name) => name.toLowerCase().startsWith(typed.toLowerCase())) ?? [];
  const chosen = suggestion ?? typed;

  const stepSuggestion = (event: KeyboardEvent): void => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    const next = offered.indexOf(suggestion ?? "") + (event.key === "ArrowDown" ? 1 : -1);
    setSuggestion(offered[Math.min(next, offered.length - 1)]);
  };
  /** It goes through the form, so that Rounds is checked, and a refusal is shown beside its field. */
  const addSuggestion = (name: string, form: HTMLFormElement | null): void => {
    pressed.current = name;
    form?.requestSubmit();
    pressed.current = undefined;
  };
  const add = async (name: string, showError: ShowError): Promise<unknown> => {
    const command = { name, targets: targets.map(({ id }) => id), rounds: numberIn(values.rounds) };
    const outcome = await sendForm(live, [{ type: "add_status", ...command }], showError);
    if (outcome) reset();
    return outcome;
  };
  return (
    <Dialog title={`Statuses: ${named(targets)}`} onClose={closeDialog}>
      <Form onSubmit={(showError) => closeAfter(add(pressed.current ?? chosen, showError))}>
        <ActiveStatuses targets={targets} />
        <div class="fields">
          <NameField
            name="name"
            label="Status"
            class="long"
            placeholder="Type any, or ↓ to pick"
            required={false}
            autofocus
            value={suggestion ?? values.name}
            onValue={(text) => {
              setSuggestion(undefined);
              bind("name").onValue(text);
            }}
            onKeyDown={stepSuggestion}
          />
          <NumberField name="rounds" label="Rounds" placeholder="No end" min={1} {...bind("rounds")} />
        </div>
        <Button type="submit" variant="primary" disabled={!chosen}>
          Add {chosen}
        </Button>
        <div class="status-grid">
          {offered.map((name) => (
            <Button
              key={name}
              variant={name === suggestion ? "primary" : undefined}
              onClick={(event) => addSuggestion(name, event.currentTarget.form)}
            >
              {name}{" "}
              {reference?.status_dice[name] && (
                <span class="chip tone-damage">{reference.status_dice[name]}</span>
              )}
            </Button>
          ))}
        </div>
      </Form>
    </Dialog>
  );
}

function ActiveStatuses({ targets }: { targets: Creature[] }): JSX.Element | null {
  const { act } = useRoom();
  const names = [...new Set(targets.flatMap(({ statuses }) => statuses?.map(({ name }) => name) ?? []))];
  const bearersOf = (name: string): string[] =>
    targets.filter(({ statuses }) => statuses?.some((status) => status.name === name)).map(({ id }) => id);
  if (names.length === 0) return null;
  return (
    <div class="row wrap tight">
      {names.map((name) => (
        <Button
          key={name}
          icon="close"
          aria-label={`Remove ${name}`}
          onClick={() => act({ type: "remove_status", name, targets: bearersOf(name) })}
        >
          {name}
        </Button>
      ))}
    </div>
  );
}
