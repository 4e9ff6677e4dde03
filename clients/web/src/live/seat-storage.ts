/** What a page keeps on the device for one seat. No other seat or page reads it, and it goes when the seat does. */
import { fingerprint } from "@hitpool/sdk";

const PREFIX = "hitpool:of-seat:";

/** Says whether the value was stored. */
export function store(place: Storage | undefined, key: string, value: string): boolean {
  try {
    place?.setItem(key, value);
    return place !== undefined;
  } catch {
    return false;
  }
}

/** Undefined if there is nothing under that key, or if it is damaged. */
export function readJson<Value>(place: Storage | undefined, key: string): Value | undefined {
  try {
    return JSON.parse(place?.getItem(key) ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

export class SeatStorage {
  private readonly prefix: string;

  constructor(
    private readonly place: Storage | undefined,
    page: string,
    room: string,
    token: string,
  ) {
    this.prefix = `${PREFIX}${page}:${room}:${fingerprint(token)}:`;
  }

  read<Value>(name: string): Value | undefined {
    return readJson(this.place, this.prefix + name);
  }

  /** Says whether the value was stored. */
  write(name: string, value: unknown): boolean {
    return store(this.place, this.prefix + name, JSON.stringify(value));
  }

  remove(name: string): void {
    this.place?.removeItem(this.prefix + name);
  }

  erase(): void {
    for (const key of this.keys()) if (key.startsWith(this.prefix)) this.place?.removeItem(key);
  }

  /** Of the values with this name that other seats have, keeps only the `most` whose `at` is latest. */
  trimOtherSeats(name: string, most: number): void {
    const others = this.keys()
      .filter((key) => key.endsWith(`:${name}`) && !key.startsWith(this.prefix))
      .map((key) => ({ key, at: readJson<{ at: number }>(this.place, key)?.at ?? 0 }))
      .sort((a, b) => b.at - a.at);
    for (const { key } of others.slice(most)) this.place?.removeItem(key);
  }

  private keys(): string[] {
    return Object.keys(this.place ?? {}).filter((key) => key.startsWith(PREFIX));
  }
}
