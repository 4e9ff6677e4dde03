/**
 * Remembers what each token showed just before a write of Hitpool's landed on it.
 *
 * A write replaces the whole value, so a person's edit that landed just before it would otherwise be lost.
 * Every GM's tab keeps these readings, because the tab that reports a write may not be the one that made it.
 */
import type { GmLinkView, Reading } from "../protocol";
import type { Mark, Token } from "./adapter";
import { normaliseReading } from "./steps";

export class ReadingsBeforeWrite {
  private readonly readings = new Map<string, { revision: string; shows: Reading }>();

  see(id: string, link: GmLinkView, token: Token): void {
    if (token.mark?.id === link.mark)
      this.readings.set(id, { revision: link.revision, shows: normaliseReading(token.shows) });
  }

  /**
   * What to report as `wrote`. The server counts the token's difference from that as an edit, so it is
   * shifted by any edit that the write replaced. If an edit from 20 to 17 was replaced by a write of 15, this
   * gives 18, and the token's 15 then counts as the same 3 damage.
   */
  baseFor(id: string, link: GmLinkView, mark: Mark): Reading {
    const before = this.readings.get(id);
    if (before?.revision !== link.revision) return mark.wrote;
    const base = { ...mark.wrote };
    for (const key of ["hp", "temp_hp"] as const) {
      const [ours, agreed, edited] = [mark.set[key], link.agreed[key], before.shows[key]];
      if (ours !== undefined && agreed !== undefined && edited !== undefined)
        base[key] = ours - (edited - agreed);
    }
    return { ...base, ...normaliseReading(base) };
  }
}
