/** The dialog for a player's own Hunter. It shows one topic at a time: the level, statuses or Pace. */
import type { HunterView } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useLive } from "../live";
import type { WithId } from "../live/table";
import { Change } from "../live/vitals";
import { Button, Dialog, Field, Form, NAME_LENGTH, type ShowError, useDraft } from "../ui";
import { detailCommands, detailsOf } from "./detail-commands";
import { Levelling } from "./levelling";
import { Statuses } from "./statuses";
import { Stepper } from "./stepper";
import { Pace } from "./turns";

export type Topic = "level" | "statuses" | "pace";

export function Sheet(props: { hunter: WithId<HunterView>; topic: Topic; onClose: () => void }): JSX.Element {
  const { hunter, topic, onClose } = props;
  return (
    <Dialog title={hunter.name} onClose={onClose}>
      {topic === "statuses" && <Statuses hunter={hunter} />}
      {topic === "pace" && <Pace hunter={hunter} onSent={onClose} />}
      {topic === "level" && (
        <>
          <p class="standing" role="status">
            Level <b>{hunter.level}</b> · maximum <b>{hunter.max_hp}</b> HP <Change hp={hunter.max_hp} />
          </p>
          <Levelling hunter={hunter} />
          <Details hunter={hunter} />
        </>
      )}
    </Dialog>
  );
}

function Details({ hunter }: { hunter: WithId<HunterView> }): JSX.Element {
  const live = useLive();
  const { values, edits, bind, reset } = useDraft(detailsOf(hunter), `details:${hunter.id}`);
  const isEdited = Object.keys(edits).length > 0;
  const save = async (showError: ShowError) => {
    if (await live.actAll(detailCommands(hunter, values), showError)) reset();
  };
  return (
    <Form class="details stack" onSubmit={save}>
      <div class="pair">
        <Stepper name="max_hp" label="Maximum HP" min={1} {...bind("max_hp")} />
        <Stepper name="durability" label="Durability" {...bind("durability")} />
        <Stepper name="pace_bonus" label="Pace bonus" {...bind("pace_bonus")} />
        <Field name="name" label="Name" maxLength={NAME_LENGTH} required {...bind("name")} />
        <Button variant="quiet" disabled={!isEdited} onClick={() => reset()}>
          Discard
        </Button>
        <Button type="submit" variant="primary" disabled={!isEdited}>
          Save
        </Button>
      </div>
    </Form>
  );
}
