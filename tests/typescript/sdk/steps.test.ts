import type { Creature, GmLinkView, Reading } from "@hitpool/sdk";
import { describe, expect, test } from "vitest";
import { ReadingsBeforeWrite } from "../../../clients/sdk/tabletop/readings-before-write";
import { normaliseReading, reportFor, writeFor } from "../../../clients/sdk/tabletop/steps";

const AGREED = { hp: 20, max_hp: 30 };
const link = (fields: Partial<GmLinkView> = {}) =>
  ({ ref: "token", revision: "r1", agreed: AGREED, ...fields }) as GmLinkView;
const ghoul = (fields: object = {}) => ({ kind: "horror", band: "hurt", ...AGREED, ...fields }) as Creature;
const showing = (numbers: Reading = {}) => ({ shows: { ...AGREED, ...numbers } });
const wroteHp = (hp: number) => ({ id: "w1", wrote: { ...AGREED, hp }, set: { hp } });

test("a token's numbers are made whole and kept in range, and what is no number is left out", () => {
  expect(normaliseReading({ hp: -4, temp_hp: 2.5, max_hp: 1e9 })).toStrictEqual({
    hp: 0,
    temp_hp: 3,
    max_hp: 1_000_000,
  });
  expect(normaliseReading({ hp: Number.NaN, max_hp: Number.POSITIVE_INFINITY, down: true })).toStrictEqual(
    {},
  );
});

describe("reporting", () => {
  test("a token that shows what was agreed has nothing to report, though its creature has moved", () => {
    expect(reportFor("l", link(), ghoul({ hp: 5 }), showing({ hp: 20.2 }))).toBeUndefined();
  });

  test("an edit is reported with the link's revision", () => {
    const report = reportFor("l", link(), ghoul(), showing({ hp: 17 }));
    expect(report).toEqual({ link: "l", revision: "r1", shows: { hp: 17, max_hp: 30 }, fixed_max: false });
  });

  test("a write of ours is reported with what it wrote, until the link has its mark", () => {
    const token = { ...showing({ hp: 15 }), mark: wroteHp(15) };
    expect(reportFor("l", link(), ghoul(), token)).toMatchObject({ mark: "w1", wrote: token.shows });
    expect(reportFor("l", link({ mark: "w1", agreed: token.shows }), ghoul(), token)).toBeUndefined();
  });

  test("a disputed token is reported only when it changes again", () => {
    const disputed = link({ dispute: { hp: 12, max_hp: 30 } });
    expect(reportFor("l", disputed, ghoul(), showing({ hp: 12 }))).toBeUndefined();
    expect(reportFor("l", disputed, ghoul(), showing())).toMatchObject({ shows: AGREED });
  });

  test("a computed maximum is reported when the creature's differs from it", () => {
    const token = { ...showing(), fixedMax: true };
    expect(reportFor("l", link(), ghoul(), token)).toBeUndefined();
    expect(reportFor("l", link(), ghoul({ max_hp: 25 }), token)).toMatchObject({ fixed_max: true });
  });
});

describe("writing", () => {
  test("only what changed is set, and the mark records all that the token then shows", () => {
    const mark = { ...wroteHp(15), id: expect.any(String) };
    expect(writeFor(link(), ghoul({ hp: 15 }), showing())).toEqual({ ref: "token", set: { hp: 15 }, mark });
  });

  test.each([
    ["that is in step", link(), ghoul(), showing()],
    ["in dispute", link({ dispute: { hp: 12 } }), ghoul({ hp: 15 }), showing({ hp: 12 })],
    ["without a place for temporary HP", link(), ghoul({ temp_hp: 4 }), showing()],
    ["with a computed maximum", link(), ghoul({ max_hp: 25 }), { ...showing(), fixedMax: true }],
  ])("a token %s gets no write", (_, link, creature, token) => {
    expect(writeFor(link, creature, token)).toBeUndefined();
  });

  test("going down and getting up are written, for a monster too", () => {
    const fallen = link({ agreed: { hp: 0, max_hp: 30, down: true } });
    const sacrificed = { kind: "monster", sacrificed: true } as Creature;
    expect(writeFor(link(), ghoul({ hp: 0, band: "down" }), showing())?.set).toEqual({ hp: 0, down: true });
    expect(writeFor(fallen, ghoul(), showing({ hp: 0 }))?.set).toEqual({ hp: 20, down: false });
    expect(writeFor(link({ agreed: {} }), sacrificed, { shows: {} })?.set).toEqual({ down: true });
  });
});

describe("an edit from 20 to 17 that our write of 15 replaced", () => {
  function afterEditAndWrite(): ReadingsBeforeWrite {
    const readings = new ReadingsBeforeWrite();
    readings.see("l", link(), showing({ hp: 17 }));
    readings.see("l", link(), { ...showing({ hp: 15 }), mark: wroteHp(15) });
    return readings;
  }

  test("is counted by reporting the 15 as a change from 18", () => {
    expect(afterEditAndWrite().baseFor("l", link(), wroteHp(15))).toEqual({ hp: 18, max_hp: 30 });
  });

  test("is not counted again once the link has moved on", () => {
    expect(afterEditAndWrite().baseFor("l", link({ revision: "r2" }), wroteHp(15))).toMatchObject({ hp: 15 });
  });
});
