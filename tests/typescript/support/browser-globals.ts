/** The globals that the SDK uses, which every browser has and Node 18 lacks. */
import { webcrypto } from "node:crypto";
import { WebSocket } from "ws";

class BrowserWebSocket extends WebSocket {
  constructor(url: string | URL) {
    super(url);
    // Node throws an `error` event that has no listener. A browser just goes on to the `close` event.
    this.on("error", () => {});
  }
}

class BrowserCustomEvent extends Event {
  readonly detail: unknown;

  constructor(type: string, options: CustomEventInit = {}) {
    super(type, options);
    this.detail = options.detail ?? null;
  }
}

const globals = { WebSocket: BrowserWebSocket, CustomEvent: BrowserCustomEvent, crypto: webcrypto };
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
}
