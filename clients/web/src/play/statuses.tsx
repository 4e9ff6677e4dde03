/** The statuses on one's own Hunter: a tap puts one on, another takes it off. */
import type { HunterView, Reference } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLive } from "../live";
import type { WithId } from "../live/table";
import { Button, Failure, Loading } from "../ui";

export function Statuses({ hunter }: { hunter: WithId<HunterView> }): JSX.Element {
  const { act, api, status } = useLive();
  const [reference, setReference] = useState<Reference | Error>();
  useEffect(() => {
    api
      .request<Reference>("GET", "reference")
      .then(setReference, (error) => setReference((had) => had ?? error));
  }, [api, status.value]);
  if (!reference) return <Loading>Fetching the statuses…</Loading>;
  if (reference instanceof Error)
    return <Failure title="The statuses didn’t load">{reference.message}</Failure>;

  const activeStatuses = hunter.statuses?.map(({ name }) => name) ?? [];
  return (
    <div class="pair">
      {[...new Set([...reference.statuses, ...activeStatuses])].map((name) => {
        const on = activeStatuses.includes(name);
        return (
          <Button
            key={name}
            icon={on ? "check" : undefined}
            aria-pressed={on}
            onClick={() => act({ type: on ? "remove_status" : "add_status", targets: [hunter.id], name })}
          >
            <span class="truncate">{name}</span>
          </Button>
        );
      })}
    </div>
  );
}
