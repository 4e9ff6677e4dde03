/** The monster side's three counters. Changes go as differences, so two devices' taps both count. */

import type { JSX } from "preact";
import { Icon, IconButton, NumberBox } from "..";
import type { SideProps } from "./side";

const COUNTERS = [
  ["hp", "Hit points", "heart"],
  ["boss", "Boss points", "crown"],
  ["spell", "Spell points", "spark"],
] as const;

export function PoolCounters({ view, encounter, act }: SideProps): JSX.Element {
  const pool = view.encounters[encounter]?.pool;
  return (
    <ul class="pool" aria-label="Pool">
      {COUNTERS.map(([counter, label, icon]) => {
        const points = pool?.[counter] ?? 0;
        const shift = (by: number) => act?.({ type: "adjust_pool", encounter, [counter]: by });
        return (
          <li key={counter} class={`pool-counter pool-${counter}`}>
            <span class="eyebrow">
              <Icon name={icon} /> {label}
            </span>
            {act ? (
              <div class="row tight">
                <IconButton
                  icon="minus"
                  label={`${label}: spend 1`}
                  disabled={!points}
                  onClick={() => shift(-1)}
                />
                <NumberBox
                  class="pool-points"
                  label={label}
                  value={points}
                  onCommit={(typed) => typed !== undefined && shift(typed - points)}
                />
                <IconButton icon="plus" label={`${label}: add 1`} onClick={() => shift(1)} />
              </div>
            ) : (
              <b class="pool-points">{points}</b>
            )}
          </li>
        );
      })}
    </ul>
  );
}
