/** The dialog for a player's own Hunter. It shows one topic at a time: the level, statuses or Pace. */
import type { Command, HunterView } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useLive } from "../live";
import type { WithId } from "../live/table";
import { Change } from "../live/vitals";
import { Button, Dialog, Field, Form, NAME_LENGTH } from "../ui";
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

type Detail = "name" | "durability" | "max_hp" | "pace_bonus";

/** Only what was touched is sent, so saving cannot put back a value that has since changed. */
function Details({ hunter }: { hunter: WithId<HunterView> }): JSX.Element {
  const live = useLive();
  const [edits, setEdits] = useState<Partial<Record<Detail, string>>>({});
  const bind = (detail: Detail) => ({
    value: edits[detail] ?? String(hunter[detail] ?? 0),
    onValue: (value: string) => setEdits({ ...edits, [detail]: value }),
  });

  const save = async () => {
    const creature = hunter.id;
    const { name, durability, max_hp, pace_bonus } = edits;
    // Durability is sent first, because it changes the maximum, and would otherwise alter a maximum that was
    // just typed.
    const commands: (Command | "" | undefined)[] = [
      durability && { type: "set_durability", creature, durability: Number(durability) },
      max_hp && { type: "edit_creature", creature, max_hp: Number(max_hp) },
      pace_bonus && { type: "edit_creature", creature, pace_bonus: Number(pace_bonus) },
      name && { type: "edit_creature", creature, name },
    ];
    const answers = await Promise.all(commands.flatMap((command) => (command ? [live.act(command)] : [])));
    if (answers.every(Boolean)) setEdits((now) => (now === edits ? {} : now));
  };

  return (
    <Form class="details stack" onSubmit={save}>
      <div class="pair">
        <Stepper label="Maximum HP" min={1} {...bind("max_hp")} />
        <Stepper label="Durability" {...bind("durability")} />
        <Stepper label="Pace bonus" {...bind("pace_bonus")} />
        <Field label="Name" maxLength={NAME_LENGTH} required {...bind("name")} />
      </div>
      <Button type="submit" variant="primary" disabled={Object.keys(edits).length === 0}>
        Save
      </Button>
    </Form>
  );
}
