/** Lists what an import added, as the room now has it, with a button that undoes the whole import. */

import { type Ack, randomId } from "@hitpool/sdk";
import type { JSX } from "preact";
import { Button, Notice } from "../../ui";
import { closeAfter, closeDialog, showEncounters } from "../navigation";
import { useRoom } from "../room";
import { counted, tallied } from "../words";
import { changeDraft, forgetDraft } from "./draft";

export function ImportResult({ ack: { action, result } }: { ack: Ack }): JSX.Element {
  const { view, act, creatures } = useRoom();
  const ids = new Set(result.creatures);
  const destinations = [
    { id: "party", title: "In the party", creatures: view.room.party },
    ...Object.entries(view.encounters).map(([id, { name, creatures }]) => ({
      id,
      title: `Prepared: ${name}`,
      creatures,
    })),
  ];
  const open = (): void => {
    if (result.encounter) showEncounters(result.encounter);
    closeDialog();
  };
  return (
    <>
      <div role="status">
        <Notice tone="heal">{counted(ids.size, "creature")} arrived.</Notice>
      </div>
      {destinations.map((destination) => {
        const arrived = creatures(destination.creatures.filter((id) => ids.has(id)));
        return (
          arrived.length > 0 && (
            <section key={destination.id} class="stack tight">
              <h3>{destination.title}</h3>
              <p class="muted">{tallied(arrived)}</p>
            </section>
          )
        );
      })}
      <div class="import-send fields">
        <Button icon="undo" onClick={() => closeAfter(act({ type: "undo", action }))}>
          Undo the import
        </Button>
        <Button variant="primary" onClick={open}>
          {result.encounter ? "Open the encounter" : "Done"}
        </Button>
      </div>
    </>
  );
}

export function EarlierTryArrived({ onImportMore }: { onImportMore: () => void }): JSX.Element {
  const importMore = (): void => {
    changeDraft({ id: randomId() });
    onImportMore();
  };
  const finish = (): void => {
    forgetDraft();
    closeDialog();
  };
  return (
    <>
      <div role="status">
        <Notice tone="heal">Your earlier try did arrive.</Notice>
      </div>
      <p>
        What you changed after it was not imported. If you go back and import again, untick what has arrived,
        or undo the earlier import in the log.
      </p>
      <div class="import-send fields">
        <Button onClick={importMore}>Back to the rows</Button>
        <Button variant="primary" onClick={finish}>
          Done
        </Button>
      </div>
    </>
  );
}
