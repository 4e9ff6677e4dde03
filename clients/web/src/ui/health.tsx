/** A creature's health, as far as the view gives it. Without numbers, only the band shapes the bar. */

import type { JSX } from "preact";
import { classes } from "./classes";

export interface Health {
  hp?: number | undefined;
  max_hp?: number | undefined;
  temp_hp?: number | undefined;
  band?: string | undefined;
  true_hp?: number | undefined;
  life_label?: string | undefined;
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

/** The true figure, which in some games goes below 0. */
export function shownHp({ hp, true_hp }: Health): string {
  return String(true_hp ?? hp).replace("-", "−");
}

/** "9/23 +3", or where the numbers are secret a word: the game's own if it has one, and else the band. */
export function HpText({ of: health }: { of: Health }): JSX.Element {
  const { hp, max_hp, temp_hp, band, life_label } = health;
  if (hp === undefined) return <span class="hp-text">{life_label ?? bandLabel(band)}</span>;
  return (
    <span class="hp-text">
      <b>{shownHp(health)}</b>
      <span class="hp-max">/{max_hp}</span>
      {!!temp_hp && (
        <span class="temp" title="Temporary">
          {` +${temp_hp}`}
          <span class="sr-only"> temporary</span>
        </span>
      )}
    </span>
  );
}
