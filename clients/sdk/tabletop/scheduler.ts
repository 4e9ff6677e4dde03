/**
 * Decides when the sync engine makes a pass over its tokens. One pass runs at a time.
 *
 * Passes start on request, because the timers of a hidden tab may run a minute late. The one timer here only
 * retries what has failed, or else starts a periodic pass that finds any change which no event announced.
 */

const RECONCILE_MS = 5_000;
/** Each further failure in a row doubles the delay, up to `RECONCILE_MS`. */
const FIRST_RETRY_MS = 500;

type State =
  /** No pass is under way, so a request starts one. */
  | "idle"
  /** A pass has been requested. It starts in a moment, or as soon as the one under way has ended. */
  | "pass-due"
  /** A pass is under way, and nothing has requested another since it started. */
  | "running"
  /** The last pass threw. Requests are ignored until the timer fires, so that failures cannot loop. */
  | "backing-off"
  | "stopped";

export interface PassHandlers {
  pass(): Promise<void>;
  /** A pass threw, and will be retried. */
  failed(error: unknown): void;
  /** Every requested pass has run, and nothing waits for a retry. */
  succeeded(): void;
}

export class PassScheduler {
  private state: State = "idle";
  private readonly postponed = new Set<string>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** The delay of the latest retry. It returns to 0 once a retry has succeeded. */
  private retryDelayMs = 0;

  constructor(private readonly handlers: PassHandlers) {}

  /** Asks for a pass that starts after this call. Any number of requests before it starts share it. */
  request(): void {
    if (this.state === "running") {
      this.state = "pass-due";
    } else if (this.state === "idle") {
      this.state = "pass-due";
      void this.runDuePasses();
    }
  }

  /** Notes that one item of the work has failed. Passes go on, and should skip it until the next retry. */
  postpone(item: string): void {
    this.postponed.add(item);
  }

  isPostponed(item: string): boolean {
    return this.postponed.has(item);
  }

  /** No further pass starts. One that is under way runs to its end. */
  stop(): void {
    this.state = "stopped";
    clearTimeout(this.timer);
  }

  private async runDuePasses(): Promise<void> {
    try {
      while (this.state === "pass-due") await this.runPass();
    } catch (error) {
      this.endRun("backing-off");
      this.handlers.failed(error);
      return;
    }
    if (this.state === "stopped") return;
    this.endRun("idle");
    if (this.postponed.size === 0) this.handlers.succeeded();
  }

  private async runPass(): Promise<void> {
    // Lets a burst of requests finish first, so that twenty tokens hit at once are seen by one pass.
    await Promise.resolve();
    if (this.state === "stopped") return;
    this.state = "running";
    await this.handlers.pass();
  }

  private endRun(next: "idle" | "backing-off"): void {
    if (this.state === "stopped") return;
    this.state = next;
    const failing = next === "backing-off" || this.postponed.size > 0;
    // A timer that is already set stays, or a stream of requests could put its pass off for ever. Only a
    // first failure replaces it, because the periodic timer could keep the retry waiting for seconds.
    const firstFailure = failing && this.retryDelayMs === 0;
    if (this.timer !== undefined && !firstFailure) return;
    if (firstFailure) this.retryDelayMs = FIRST_RETRY_MS;
    else if (failing) this.retryDelayMs = Math.min(2 * this.retryDelayMs, RECONCILE_MS);
    else this.retryDelayMs = 0;
    this.setTimer(failing ? this.retryDelayMs : RECONCILE_MS);
  }

  private setTimer(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.postponed.clear();
      if (this.state === "backing-off") this.state = "idle";
      this.request();
    }, delayMs);
  }
}
