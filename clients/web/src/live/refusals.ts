/** The seat's actions that were refused. Each stays, over reloads too, until the user has dealt with it or gone on. */
import { type Command, type HitpoolError, randomId } from "@hitpool/sdk";
import { signal } from "@preact/signals";
import { partsOf } from "./prompts";
import type { SeatStorage } from "./seat-storage";

const NAME = "refusals";
/** The same command would be refused in the same way, whatever has happened in the room since. */
export const CODES_OF_LASTING_REFUSALS = ["invalid", "forbidden", "rule"];

export interface Refusal {
  id: string;
  command: Command;
  /** What it was, with the names as they were when it was given. */
  label: string;
  code: string;
  message: string;
}

/** For damage or healing, which of those it is and to whom. */
function aimOf(command: Command): string | undefined {
  const [first] = partsOf(command);
  return first?.type === "damage" || first?.type === "heal" ? `${first.type} ${first.targets}` : undefined;
}

export class Refusals {
  /** Oldest first. */
  readonly list = signal<readonly Refusal[]>([]);
  /** While the storage is blocked or full, this tab's list is the only one. */
  private isStored = true;

  constructor(private readonly kept: SeatStorage) {
    this.reload();
  }

  /** Takes on what the seat's other tabs have added and dismissed. */
  reload(): void {
    if (this.isStored) this.list.value = this.kept.read<Refusal[]>(NAME) ?? [];
  }

  add(command: Command, label: string, { code, message, pending }: HitpoolError): void {
    const id = pending?.id ?? randomId();
    this.change((list) => [
      ...list.filter((other) => other.id !== id),
      { id, command, label, code, message },
    ]);
  }

  /** Says whether any of them was still there. Another tab may have sent it again already. */
  dismiss(ids: readonly string[]): boolean {
    this.reload();
    const found = this.list.peek().some(({ id }) => ids.includes(id));
    this.change((list) => list.filter(({ id }) => !ids.includes(id)));
    return found;
  }

  /**
   * The ids of those that need no more telling if this action succeeds. No hit may be lost unseen, so damage or
   * healing gives way only to itself, entered again or corrected, and one for one. Any other refusal gives way
   * to itself too, or to any action once its reason has been on show.
   */
  outdatedBy(command: Command, label: string): string[] {
    const list = this.list.peek();
    const aim = aimOf(command);
    const isRedone = (old: Refusal) =>
      aim &&
      aim === aimOf(old.command) &&
      (old.label === label || CODES_OF_LASTING_REFUSALS.includes(old.code));
    const isPassed = (old: Refusal) =>
      !aimOf(old.command) && (old.label === label || old.message === list.at(-1)?.message);
    return [...list.filter(isRedone).slice(-1), ...list.filter(isPassed)].map(({ id }) => id);
  }

  private change(edit: (list: readonly Refusal[]) => Refusal[]): void {
    this.reload();
    this.list.value = edit(this.list.peek());
    this.isStored = this.kept.write(NAME, this.list.peek());
  }
}
