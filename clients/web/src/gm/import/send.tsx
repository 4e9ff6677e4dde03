/** The bar that sends the ticked rows. However often it is tried, an import arrives once. */

import { type Ack, HitpoolError } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, NAME_LENGTH, Problem, toast, toastError } from "../../ui";
import { NameField } from "../forms";
import { useRoom } from "../room";
import { counted } from "../words";
import { changeDraft, draft, fileName, forgetDraft } from "./draft";
import type { Pick } from "./picks";

/** "Arrived earlier" is a try whose answer was lost, and whose rows the GM has changed since. */
export type Outcome = Ack | "arrived earlier";

export function Send(props: {
  picked: readonly Pick[];
  stale: boolean;
  onUnready: (picks: readonly Pick[]) => void;
  onDone: (outcome: Outcome) => void;
}): JSX.Element {
  const { api, room } = useRoom().live;
  const [problem, setProblem] = useState<string>();
  const bar = useRef<HTMLDivElement>(null);
  const { id } = draft.value;
  const name = draft.value.name ?? (fileName(draft.value) ?? "").replace(/\.\w+$/, "").slice(0, NAME_LENGTH);
  const rows = props.picked.map(({ row }) => row);
  const unready = props.picked.filter(({ ready }) => !ready);
  const total = rows.reduce((sum, { count }) => sum + count, 0);

  // The dialog may be closed before the answer comes. The GM is then told in a toast.
  const arrived = (outcome: Outcome): void => {
    if (bar.current) props.onDone(outcome);
    else toast("The import arrived.", { tone: "heal" });
    if (outcome !== "arrived earlier" && draft.peek().id === id) forgetDraft();
  };
  const failed = (error: Error): void => {
    if (error instanceof HitpoolError && error.code === "conflict" && error.field === "id")
      arrived("arrived earlier");
    else if (bar.current) setProblem(error.message);
    else toastError(error);
  };
  const send = (): Promise<void> => {
    setProblem(undefined);
    return api.importRows(room, { id, name: name.trim() || undefined, rows }).then(arrived, failed);
  };
  return (
    <div ref={bar} class="import-send stack tight">
      {problem && <Problem>{problem}</Problem>}
      <div class="fields">
        {rows.some(({ kind }) => kind !== "hunter") && (
          <NameField
            class="long"
            label="New encounter’s name"
            placeholder="Imported encounter"
            required={false}
            value={name}
            onValue={(typed) => changeDraft({ name: typed })}
          />
        )}
        {unready.length > 0 ? (
          <Button icon="warning" onClick={() => props.onUnready(unready)}>
            {counted(unready.length, "row needs", "rows need")} a number
          </Button>
        ) : (
          <Button variant="primary" disabled={props.stale || total === 0} onClick={send}>
            {total ? `Import ${counted(total, "creature")}` : "Nothing is ticked"}
          </Button>
        )}
      </div>
    </div>
  );
}
