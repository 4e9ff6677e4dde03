/** The statuses on one's own Hunter: one pick puts one on, one tap takes it off. */
import type { HunterView, Reference } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLive } from "../live";
import type { WithId } from "../live/table";
import { Button, Select } from "../ui";

export function Statuses({ hunter }: { hunter: WithId<HunterView> }): JSX.Element {
  const { act, api, status } = useLive();
  const [known, setKnown] = useState<readonly string[]>([]);
  const live = status.value === "live";
  useEffect(() => {
    // The banner explains a failure, and reconnecting asks again.
    if (live)
      api.request<Reference>("GET", "reference").then(
        ({ statuses }) => setKnown(statuses),
        () => undefined,
      );
  }, [api, live]);
  const targets = [hunter.id];
  const borne = hunter.statuses?.map(({ name }) => name) ?? [];
  const offered = known.filter((name) => !borne.includes(name)).map((name) => [name, name] as const);
  return (
    <div class="row wrap">
      {borne.map((name) => (
        <Button
          key={name}
          icon="close"
          aria-label={`Remove ${name}`}
          onClick={() => act({ type: "remove_status", targets, name })}
        >
          {name}
        </Button>
      ))}
      <Select
        class="add-status"
        label="Add a status"
        hideLabel
        options={[["", "Add a status…"], ...offered]}
        value=""
        onValue={(name) => name && act({ type: "add_status", targets, name })}
      />
    </div>
  );
}
