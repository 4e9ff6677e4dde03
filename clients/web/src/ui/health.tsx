/** A creature's health, as far as the view gives it. Without numbers, only the band shapes the bar. */

import type { JSX } from "preact";
import { classes } from "./classes";

export interface Health {
  hp?: number | undefined;
  max_hp?: number | undefined;
  temp_hp?: number | undefined;
  band?: string | undefined;
}

const BANDS: Record<string, { label: string; percent: number }> = {
  unhurt: { label: "Unhurt", percent: 100 },
  hurt: { label: "Hurt", percent: 75 },
  bloodied: { label: "Bloodied", percent: 50 },
  critical: { label: "Critical", percent: 25 },
  down: { label: "Down", percent: 0 },
};

/** Keeps 1 HP of 700 from looking like none. */
const THINNEST_PERCENT = 3;

export function bandLabel(band: string | undefined): string {
  return BANDS[band ?? ""]?.label ?? "";
}

function percentOf(part: number, whole: number): number {
  return part > 0 ? Math.min(100, Math.max(THINNEST_PERCENT, (100 * part) / whole)) : 0;
}

/**
 * The bar is hidden from screen readers, so show `HpText` beside it. Set `--bar-height` on a parent to resize
 * it.
 */
export function HpBar({ of: { hp, max_hp, temp_hp, band } }: { of: Health }): JSX.Element | null {
  const percent = hp !== undefined && max_hp ? percentOf(hp, max_hp) : BANDS[band ?? ""]?.percent;
  if (percent === undefined) return null;
  return (
    <span class={classes("hp-bar", band && `band-${band}`)} aria-hidden="true">
      <span class="hp-fill" style={{ width: `${percent}%` }} />
      {!!temp_hp && !!max_hp && <span class="hp-temp" style={{ width: `${percentOf(temp_hp, max_hp)}%` }} />}
    </span>
  );
}

/** "9/23 +3", or the band in a word where the numbers are secret. */
export function HpText({ of: { hp, max_hp, temp_hp, band } }: { of: Health }): JSX.Element {
  if (hp === undefined) return <span class="hp-text">{bandLabel(band)}</span>;
  return (
    <span class="hp-text">
      <b>{hp}</b>/{max_hp}
      {!!temp_hp && (
        <span class="temp" title="Temporary HP">
          {` +${temp_hp}`}
          <span class="sr-only"> temporary</span>
        </span>
      )}
    </span>
  );
}
