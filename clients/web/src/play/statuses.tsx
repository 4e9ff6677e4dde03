/** The statuses on one's own Hunter: a tap puts one on, another takes it off. */
import type { Command, HunterView } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useLive } from "../live";
import type { WithId } from "../live/table";
import { Button, Notice } from "../ui";

/** The statuses that the Hunter will have once the commands have arrived. */
function statusesAfter(hunter: WithId<HunterView>, unsettled: readonly Command[]): Set<string> {
  const names = new Set(hunter.statuses?.map(({ name }) => name));
  for (const command of unsettled) {
    if (command.type === "add_status" && command.targets.includes(hunter.id)) names.add(command.name);
    if (command.type === "remove_status" && command.targets.includes(hunter.id)) names.delete(command.name);
  }
  return names;
}

export function Statuses({ hunter }: { hunter: WithId<HunterView> }): JSX.Element {
  const { act, reference, status, unsettled } = useLive();
  const active = statusesAfter(hunter, unsettled.value);
  const offered = new Set([...(reference.value?.statuses ?? []), ...statusesAfter(hunter, []), ...active]);
  // A button doesn't wait for its answer, so that a status can be taken off again while offline.
  const toggle = (name: string) =>
    void act({ type: active.has(name) ? "remove_status" : "add_status", targets: [hunter.id], name });
  return (
    <>
      <div class="pair">
        {[...offered].map((name) => (
          <Button
            key={name}
            icon={active.has(name) ? "check" : undefined}
            aria-pressed={active.has(name)}
            onClick={() => toggle(name)}
          >
            <span class="truncate">{name}</span>
          </Button>
        ))}
      </div>
      {!reference.value && <Notice>The list of statuses hasn’t reached this device yet.</Notice>}
      {status.value !== "live" && <Notice tone="damage">Offline. Changes are sent on reconnecting.</Notice>}
    </>
  );
}
