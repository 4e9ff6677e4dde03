/** The seat's actions that were refused. Each stays, over reloads too, until the user has dealt with it. */
import { type Command, type HitpoolError, randomId } from "@hitpool/sdk";
import { signal } from "@preact/signals";
import type { SeatStorage } from "./seat-storage";

const NAME = "refusals";

export interface Refusal {
  id: string;
  command: Command;
  /** What it was, with the names as they were when it was given. */
  label: string;
  code: string;
  message: string;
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

  private change(edit: (list: readonly Refusal[]) => Refusal[]): void {
    this.reload();
    this.list.value = edit(this.list.peek());
    this.isStored = this.kept.write(NAME, this.list.peek());
  }
}
