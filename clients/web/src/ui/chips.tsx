/** Short labels on a creature or a person. */

import type { ComponentChildren, JSX } from "preact";
import type { Tone } from "./classes";
import { Icon, type IconName } from "./icon";

export function Chip(props: { tone?: Tone; icon?: IconName; children: ComponentChildren }): JSX.Element {
  return (
    <span class={`chip tone-${props.tone ?? "neutral"}`}>
      {props.icon && <Icon name={props.icon} />}
      <span class="truncate">{props.children}</span>
    </span>
  );
}

export interface StatusLabel {
  name: string;
  rounds?: number | undefined;
}

/** One chip for each status, with the rounds that it has left. The parent lays them out. */
export function StatusChips({ statuses }: { statuses: readonly StatusLabel[] | undefined }): JSX.Element {
  return (
    <>
      {statuses?.map(({ name, rounds }) => (
        <Chip key={name} tone="info">
          {name}
          {rounds !== undefined && (
            <>
              {` · ${rounds}`}
              <span class="sr-only">{rounds === 1 ? " round left" : " rounds left"}</span>
            </>
          )}
        </Chip>
      ))}
    </>
  );
}
