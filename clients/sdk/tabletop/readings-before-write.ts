/**
 * Remembers what each token showed just before a write of Hitpool's landed on it.
 *
 * A write replaces the whole value, so an edit that got there first leaves no other trace. Every tab watches,
 * since the one that reports may not be the one that wrote.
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

  /** The base from which the token's difference includes any edit that `mark` overwrote. */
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
