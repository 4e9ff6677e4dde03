/**
 * Keeps a tabletop's tokens and Hitpool's creatures in step, through an adapter.
 *
 * Only the tab that the server has made the writer does anything, and only while it is connected. The work is
 * done in passes. Each reports the tokens that differ from what was last agreed or, if there are none, writes
 * Hitpool's changes to the tokens.
 */
import { type Connection, connect } from "../connection";
import { HitpoolError } from "../errors";
import { randomId } from "../ids";
import type { GmLinkView, GmView, Report } from "../protocol";
import type { Creature } from "../types";
import type { Tabletop, Token } from "./adapter";
import { ReadingsBeforeWrite } from "./readings-before-write";
import { PassScheduler } from "./scheduler";
import { normaliseReading, reportFor, writeFor } from "./steps";

/** Keeps a command within a frame's 64 KiB. */
const TOKENS_PER_COMMAND = 100;
/** These only mean that the room changed, or the connection closed, while a command was on its way. */
const HARMLESS_CODES = ["conflict", "not_found", "closed"];

export interface SyncOptions {
  server: string | URL;
  room: string;
  /** With any but a GM's, the connection only follows the room. */
  token: string;
  tabletop: Tabletop;
  /** Called when `writing` or `problem` changes. */
  onStatus?(): void;
}

interface LinkedToken {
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
  private readonly readingsBeforeWrite = new ReadingsBeforeWrite();
  /**
   * The links whose token has shown what was agreed since this tab last became the writer. Any other link is
   * reported as `apart`, since both of its sides may have changed while nothing was syncing them.
   */
  private readonly linksSeenInStep = new Set<string>();
  private readonly scheduler = new PassScheduler({
    pass: () => this.pass(),
    failed: (error) => {
      if (!(error instanceof HitpoolError && HARMLESS_CODES.includes(error.code)))
        this.setProblem(messageOf(error));
    },
    succeeded: () => this.setProblem(undefined),
  });

  constructor(private readonly options: SyncOptions) {
    const { server, room, token, tabletop } = options;
    this.tabletop = tabletop;
    this.connection = connect({ server, room, token, tab: this.tab });
    this.connection.on("state", () => this.onConnectionState());
    this.stopListening = tabletop.onChange(() => {
      // Read now, not in the pass: by then a write of ours may have replaced the edit that was just made.
      if (this.connection.state.you?.role === "gm") this.readTokens();
      this.scheduler.request();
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
          shows: normaliseReading(token?.shows ?? {}),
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
  }

  private get view(): GmView | undefined {
    return this.connection.state.view as GmView | undefined;
  }

  private get writer(): string | undefined {
    return Object.values(this.view?.writers ?? {}).find(({ tabletop }) => tabletop === this.tabletop.id)?.tab;
  }

  private onConnectionState(): void {
    const { status } = this.connection.state;
    const writing = status === "live" && this.writer === this.tab;
    if (writing !== this.writing) {
      this.writing = writing;
      this.linksSeenInStep.clear();
      this.options.onStatus?.();
    }
    if (status === "stopped") this.scheduler.stop();
    else this.scheduler.request();
  }

  private setProblem(problem: string | undefined): void {
    if (problem === this.problem) return;
    this.problem = problem;
    this.options.onStatus?.();
  }

  private async pass(): Promise<void> {
    const { status, you, tabs } = this.connection.state;
    if (status !== "live" || you?.role !== "gm") return;
    const sender = { tabletop: this.tabletop.id, tab: this.tab };
    if (!this.writing) {
      // Takes over from a writer that has gone. Who is connected arrives after the snapshot, so until the
      // list has this tab in it, the writer's absence from it proves nothing.
      if (tabs.includes(this.tab) && !tabs.includes(this.writer ?? ""))
        await this.connection.send({ type: "take_tabletop", ...sender });
      return;
    }
    const linked = this.readTokens();
    const reports = linked.flatMap((each) => this.report(each) ?? []);
    if (!reports.length) return this.writeBack(linked);
    for (const batch of batches(reports))
      await this.connection.send({ type: "sync_hp", ...sender, reports: batch });
    this.scheduler.request();
  }

  /** Reads every linked token, and remembers what it shows in case a write of ours replaces that. */
  private readTokens(): LinkedToken[] {
    return this.links.flatMap(([id, link]) => {
      const creature = this.view?.creatures[link.creature];
      const token = creature && this.tabletop.read(link.ref, creature);
      if (token) this.readingsBeforeWrite.see(id, link, token);
      return token ? [{ id, link, creature, token }] : [];
    });
  }

  private report({ id, link, creature, token }: LinkedToken): Report | undefined {
    const report = reportFor(id, link, creature, token);
    if (!report) {
      this.linksSeenInStep.add(id);
      return undefined;
    }
    if (report.mark && token.mark) report.wrote = this.readingsBeforeWrite.baseFor(id, link, token.mark);
    return { ...report, apart: !this.linksSeenInStep.has(id) };
  }

  private async writeBack(linked: LinkedToken[]): Promise<void> {
    const due = linked.flatMap((each) => {
      if (this.scheduler.isPostponed(each.id)) return [];
      const write = writeFor(each.link, each.creature, each.token);
      return write ? [{ ...each, write }] : [];
    });
    if (!due.length) return;
    let failure: unknown;
    try {
      await this.tabletop.write(due.map(({ write }) => write));
    } catch (error) {
      failure = error;
    }
    // A batch may land in part whether or not it threw, so each token is read back for the mark of its write.
    for (const { id, creature, write } of due) {
      if (this.tabletop.read(write.ref, creature)?.mark?.id === write.mark.id) continue;
      this.scheduler.postpone(id);
      const notKept = `The tabletop didn't keep the new HP of ${creature.name}.`;
      this.setProblem(failure ? messageOf(failure) : notKept);
    }
    this.scheduler.request();
  }
}

/** An adapter may throw anything, including another frame's error, which is no `instanceof Error` here. */
function messageOf(error: unknown): string {
  return (error as Error | undefined)?.message || "The tabletop refused a change.";
}

function batches<T>(items: readonly T[]): T[][] {
  const count = Math.ceil(items.length / TOKENS_PER_COMMAND);
  return Array.from({ length: count }, (_, n) =>
    items.slice(n * TOKENS_PER_COMMAND, (n + 1) * TOKENS_PER_COMMAND),
  );
}
