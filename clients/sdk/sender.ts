/** Decides when each command of the outbox goes out, and hands its answer to whoever gave it. */
import { HitpoolError } from "./errors";
import { type Details, type Entry, encode, idOfUndo, type Outbox } from "./outbox";
import type { Ack, Error as ErrorFrame } from "./protocol";
import { aimAgain, canMoveTheTurn, type Seen } from "./turn-moves";
import type { Answer, Command, Pending } from "./types";

/**
 * A command that has waited this long is held for the user to confirm, because the table has probably moved
 * on, or the GM has entered the hit by hand.
 */
const HOLD_AFTER_MS = 60_000;
const RETRY_RATE_LIMITED_MS = 500;

interface SenderOptions {
  inOrder: boolean;
  holdsOldCommands: boolean;
  transmit(text: string): void;
  /** What `lists` gives may have changed. */
  changed(): void;
  refusedWithNoCaller(error: HitpoolError): void;
}

interface Caller {
  resolve(answer: Answer): void;
  reject(error: HitpoolError): void;
}

export class Sender {
  private status: "paused" | "sending" | "stopped" = "paused";
  /** The ids that went out on the current socket, and have no answer yet. */
  private readonly inFlight = new Set<string>();
  /** Each held command's `at` when it was held. Confirming it, in any tab, gives it a new `at`. */
  private readonly heldAt = new Map<string, number>();
  private readonly callers = new Map<string, Caller>();
  private retryTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly outbox: Outbox,
    private readonly options: SenderOptions,
  ) {}

  lists(): Record<"waiting" | "unanswered" | "held", Pending[]> {
    const waiting = this.outbox.list();
    return {
      waiting,
      unanswered: waiting.filter(({ id }) => !this.isHeld(id)),
      held: waiting.filter(({ id }) => this.isHeld(id)),
    };
  }

  add(command: Command, details: Details): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.status === "stopped") throw new HitpoolError("closed", "The connection is closed.");
      this.callers.set(this.outbox.add(command, details).id, { resolve, reject });
      this.carryOn();
    });
  }

  async takeBack(id: string, label: string | undefined): Promise<Answer | undefined> {
    this.syncWithOtherTabs();
    const entry = this.outbox.get(id);
    if (entry?.sent && !this.isHeld(id)) return this.queueUndo(id, label);
    if (entry) this.drop(id);
    this.carryOn();
    return undefined;
  }

  confirm(id: string): void {
    this.syncWithOtherTabs();
    if (this.isHeld(id)) this.outbox.renew(id);
    this.carryOn();
  }

  discard(id: string): void {
    this.syncWithOtherTabs();
    if (this.isHeld(id)) this.drop(id);
    this.carryOn();
  }

  accepted({ id, action, result }: Ack, seen: Seen): void {
    this.syncWithOtherTabs();
    const entry = this.outbox.get(id);
    if (!entry) return;
    this.outbox.update(idOfUndo(id), { command: { type: "undo", action }, undoes: undefined });
    if (canMoveTheTurn(entry.command)) {
      for (const later of this.outbox.list()) {
        const aimed = aimAgain(later, action, seen);
        if (aimed) this.outbox.update(later.id, aimed);
      }
    }
    this.outbox.remove(id);
    this.release(id)?.resolve({ action, result });
    this.carryOn();
  }

  refused({ id = "", code, message, field }: ErrorFrame): void {
    this.syncWithOtherTabs();
    const entry = this.outbox.get(id);
    if (entry && this.isTakenBack(id)) {
      this.drop(id);
      this.carryOn();
    } else if (entry && code === "rate_limited" && this.options.inOrder) {
      this.retryLater(id);
    } else {
      const error = new HitpoolError(code, message, field, entry);
      this.outbox.drop(id);
      const caller = this.release(id);
      this.carryOn();
      if (caller) caller.reject(error);
      else this.options.refusedWithNoCaller(error);
    }
  }

  /**
   * Starts sending on a new socket. Old commands that the server lacks are held. One that it has `applied` is
   * sent whatever its age: it cannot count twice, and sending it fetches its answer.
   */
  resume(applied: Set<string>): void {
    this.status = "sending";
    this.heldAt.clear();
    this.syncWithOtherTabs();
    for (const { id, at } of this.outbox.list()) {
      const isOld = this.options.holdsOldCommands && Date.now() - at > HOLD_AFTER_MS;
      if (!isOld || applied.has(id)) continue;
      if (this.isTakenBack(id)) this.drop(id);
      else this.heldAt.set(id, at);
    }
    this.transmitWhatIsReady();
  }

  pause(): void {
    this.status = "paused";
    this.inFlight.clear();
    clearTimeout(this.retryTimer);
  }

  stop(error: HitpoolError): void {
    this.pause();
    this.status = "stopped";
    for (const caller of this.callers.values()) caller.reject(error);
    this.callers.clear();
  }

  forgetAll(): void {
    for (const { id } of this.outbox.list()) this.outbox.remove(id);
  }

  private carryOn(): void {
    this.syncWithOtherTabs();
    if (this.status === "sending") this.transmitWhatIsReady();
    this.options.changed();
  }

  private transmitWhatIsReady(): void {
    let isFirst = true;
    for (const entry of this.outbox.list()) {
      if (this.isHeld(entry.id) && !this.options.inOrder) continue;
      if (this.isHeld(entry.id) || (!isFirst && this.needsEarlierAnswers(entry))) return;
      isFirst = false;
      if (this.inFlight.has(entry.id)) continue;
      this.inFlight.add(entry.id);
      if (!entry.sent) this.outbox.update(entry.id, { sent: true });
      this.options.transmit(encode(entry));
    }
  }

  private needsEarlierAnswers({ undoes, lastMoveSeen }: Entry): boolean {
    return this.options.inOrder || undoes !== undefined || lastMoveSeen !== undefined;
  }

  /** The command stays in flight meanwhile, so that nothing behind it goes out. */
  private retryLater(id: string): void {
    this.retryTimer = setTimeout(() => {
      this.inFlight.delete(id);
      this.carryOn();
    }, RETRY_RATE_LIMITED_MS);
  }

  private async queueUndo(id: string, label: string | undefined): Promise<Answer | undefined> {
    if (this.isTakenBack(id)) return undefined;
    try {
      return await this.add({ type: "undo", action: "" }, { id: idOfUndo(id), undoes: id, label });
    } catch (error) {
      if (error instanceof HitpoolError && error.code === "discarded") return undefined;
      throw error;
    }
  }

  private isTakenBack(id: string): boolean {
    return this.outbox.get(idOfUndo(id)) !== undefined;
  }

  private isHeld(id: string): boolean {
    return this.heldAt.has(id) && this.heldAt.get(id) === this.outbox.get(id)?.at;
  }

  /** Drops a command that has not counted, and any undo that was waiting for it. */
  private drop(id: string): void {
    for (const each of [id, idOfUndo(id)]) {
      this.outbox.drop(each);
      this.release(each)?.reject(new HitpoolError("discarded", "It was not sent."));
    }
  }

  private syncWithOtherTabs(): void {
    for (const { id } of this.outbox.syncWithOtherTabs()) {
      if (this.inFlight.has(id)) continue;
      this.outbox.remove(id);
      this.release(id)?.reject(new HitpoolError("discarded", "Another tab has dealt with it."));
    }
  }

  /** Forgets a command that has left the outbox, and gives whoever is waiting for it. */
  private release(id: string): Caller | undefined {
    const caller = this.callers.get(id);
    this.callers.delete(id);
    this.inFlight.delete(id);
    this.heldAt.delete(id);
    return caller;
  }
}
