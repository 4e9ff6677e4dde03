/** The game's lists, such as its statuses. They are kept on the device, so that they are there offline too. */
import type { Api, Reference, State } from "@hitpool/sdk";
import { type ReadonlySignal, signal } from "@preact/signals";
import { readJson, store } from "./seat-storage";

const KEY = "hitpool:reference";

/** Fetches them at once, and again at each change of `status` until that has worked. */
export function keptReference(
  api: Api,
  status: ReadonlySignal<State["status"]>,
  place: Storage | undefined,
): ReadonlySignal<Reference | undefined> {
  const reference = signal(readJson<Reference>(place, KEY));
  const stopFetching = status.subscribe(async () => {
    const lists = await api.reference().catch(() => undefined);
    if (!lists) return;
    stopFetching();
    reference.value = lists;
    store(place, KEY, JSON.stringify(lists));
  });
  return reference;
}
