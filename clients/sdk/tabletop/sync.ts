/**
 * Keeps a tabletop's tokens and Hitpool's creatures in step, through an adapter.
 *
 * Only the tab that the server has made the writer does anything, and only while it is connected. One pass
 * runs at a time. Passes start on events, as a hidden tab's timers may be a minute late; the timer only finds
 * what no event announced.
 */
import { type Connection, connect } from "../connection";
import { HitpoolError } from "../errors";
import { randomId } from "../ids";
import type { GmLinkView, GmView, Report } from "../protocol";
import type { Creature } from "../types";
import type { Tabletop, Token } from "./adapter";
import { reportFor, tidy, writeFor } from "./steps";
import { Witness } from "./witness";

const RECONCILE_MS = 5_000;
const FIRST_RETRY_MS = 500;
/** Keeps a command within a frame's 64 KiB. */
const TOKENS_PER_COMMAND = 100;

export interface SyncOptions {
  server: string | URL;
  room: string;
  /** With any but a GM's, the connection only follows the room. */
  token: string;
  tabletop: Tabletop;
  /** Called when `writing` or `problem` changes. */
  onStatus?(): void;
}

interface Pair {
  id: string;
  link: GmLinkView;
  creature: Creature;
  token: Token;
}

export function syncTabletop(options: SyncOptions): Sync {
  return new Sync(options);
}

export class Sync {
  readonly connection: Connection;
  /** Whether this tab is the one that syncs. */
  writing = false;
  /** Why the last pass failed, until one succeeds. */
  problem: string | undefined;

  private readonly tab = randomId();
  private readonly tabletop: Tabletop;
  private readonly stopListening: () => void;
  private readonly witness = new Witness();
  /** Links that have been seen in step since this tab last became the writer. */
  private readonly together = new Set<string>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private wait = 0;
  /** Links whose write failed, and whether a command did. Either waits for the timer before another try. */
  private readonly refused = new Set<string>();
  private resting = false;
  private running = false;
  private again = false;

  constructor(private readonly options: SyncOptions) {
    const { server, room, token, tabletop } = options;
    this.tabletop = tabletop;
    this.connection = connect({ server, room, token, tab: this.tab });
    this.connection.on("state", () => this.follow());
    this.stopListening = tabletop.onChange(() => {
      if (this.connection.state.you?.role === "gm") this.look();
      this.wake();
    });
  }

  /** This tabletop's links whose creature still exists, by id. */
  get links(): [id: string, link: GmLinkView][] {
    const { links = {}, creatures = {} } = this.view ?? {};
    return Object.entries(links).filter(
      ([, link]) => link.tabletop === this.tabletop.id && link.creature in creatures,
    );
  }

  /** Hitpool's HP is then written to the token, unless its game system computes the maximum. */
  async link(pairs: readonly { ref: string; creature: string }[]): Promise<void> {
    for (const batch of batches(pairs)) {
      const tokens = batch.map(({ ref, creature }) => {
        const known = this.view?.creatures[creature];
        const token = known && this.tabletop.read(ref, known);
        const mark = token?.mark ? { mark: token.mark.id } : {};
        return {
          ref,
          creature,
          shows: tidy(token?.shows ?? {}),
          fixed_max: token?.fixedMax ?? false,
          ...mark,
        };
      });
      const { id, shared = false } = this.tabletop;
      await this.connection.send({ type: "link_tokens", tabletop: id, tokens, shared });
    }
  }

  async unlink(refs: readonly string[]): Promise<void> {
    for (const batch of batches(refs))
      await this.connection.send({ type: "unlink_tokens", tabletop: this.tabletop.id, refs: batch });
  }

  close(): void {
    this.stopListening();
    this.connection.close();
    clearTimeout(this.timer);
  }

  private get view(): GmView | undefined {
    return this.connection.state.view as GmView | undefined;
  }

  private get writer(): string | undefined {
    return Object.values(this.view?.writers ?? {}).find(({ tabletop }) => tabletop === this.tabletop.id)?.tab;
  }

  private follow(): void {
    const writing = this.connection.state.status === "live" && this.writer === this.tab;
    if (writing !== this.writing) {
      this.writing = writing;
      this.together.clear();
      this.options.onStatus?.();
    }
    this.wake();
  }

  private wake(): void {
    this.again = true;
    if (!this.running && !this.resting) void this.run();
  }

  private async run(): Promise<void> {
    this.running = true;
    try {
      do {
        // Lets a burst of hooks finish, so that twenty tokens hit at once make one report.
        await Promise.resolve();
        this.again = false;
        await this.pass();
      } while (this.again);
    } catch (error) {
      this.resting = true;
      // A conflict only means that the view has moved on.
      if (!(error instanceof HitpoolError && ["conflict", "not_found", "closed"].includes(error.code)))
        this.complain(error);
    }
    this.running = false;
    if (this.connection.state.status === "stopped") return;
    const failing = this.resting || this.refused.size > 0;
    if (!failing) this.complain(undefined);
    if (failing && !this.wait) this.schedule(FIRST_RETRY_MS);
    else if (this.timer === undefined) this.schedule(failing ? Math.min(this.wait * 2, RECONCILE_MS) : 0);
  }

  /** A `wait` of 0 means that all is well, and the next pass is only a reconciliation. */
  private schedule(wait: number): void {
    this.wait = wait;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.resting = false;
      this.refused.clear();
      this.wake();
    }, wait || RECONCILE_MS);
  }

  private complain(error: unknown): void {
    const problem =
      error === undefined ? undefined : (error as Error).message || "The tabletop refused a change.";
    if (problem === this.problem) return;
    this.problem = problem;
    this.options.onStatus?.();
  }

  private async pass(): Promise<void> {
    const { status, you, tabs } = this.connection.state;
    if (status !== "live" || you?.role !== "gm") return;
    const sender = { tabletop: this.tabletop.id, tab: this.tab };
    if (!this.writing) {
      // Until our own tab is listed, the list is not this connection's.
      if (tabs.includes(this.tab) && !tabs.includes(this.writer ?? ""))
        await this.connection.send({ type: "take_tabletop", ...sender });
      return;
    }
    const pairs = this.look();
    const reports = pairs.flatMap((pair) => this.report(pair) ?? []);
    if (!reports.length) return this.writeBack(pairs);
    for (const batch of batches(reports))
      await this.connection.send({ type: "sync_hp", ...sender, reports: batch });
    this.again = true;
  }

  /** Reads every linked token, which the witness sees too. */
  private look(): Pair[] {
    return this.links.flatMap(([id, link]) => {
      const creature = this.view?.creatures[link.creature];
      const token = creature && this.tabletop.read(link.ref, creature);
      if (token) this.witness.see(id, link, token);
      return token ? [{ id, link, creature, token }] : [];
    });
  }

  private report({ id, link, creature, token }: Pair): Report | undefined {
    const report = reportFor(id, link, creature, token);
    if (!report) return void this.together.add(id);
    if (report.mark && token.mark) report.wrote = this.witness.baseFor(id, link, token.mark);
    return { ...report, apart: !this.together.has(id) };
  }

  private async writeBack(pairs: Pair[]): Promise<void> {
    const due = pairs.flatMap((pair) => {
      const write = this.refused.has(pair.id) ? undefined : writeFor(pair.link, pair.creature, pair.token);
      return write ? [{ ...pair, write }] : [];
    });
    if (!due.length) return;
    let failure: unknown;
    try {
      await this.tabletop.write(due.map(({ write }) => write));
    } catch (error) {
      failure = error;
    }
    for (const { id, creature, write } of due) {
      if (this.tabletop.read(write.ref, creature)?.mark?.id === write.mark.id) continue;
      this.refused.add(id);
      this.complain(failure ?? new Error(`The tabletop didn't keep the new HP of ${creature.name}.`));
    }
    this.again = true;
  }
}

function batches<T>(items: readonly T[]): T[][] {
  const count = Math.ceil(items.length / TOKENS_PER_COMMAND);
  return Array.from({ length: count }, (_, n) =>
    items.slice(n * TOKENS_PER_COMMAND, (n + 1) * TOKENS_PER_COMMAND),
  );
}
