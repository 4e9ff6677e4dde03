/**
 * A bad network between clients and one server on loopback. Connect to its `url` in place of the server's.
 *
 * A fault strikes the open connections, and all new ones until `heal`. A connection that has lost bytes is
 * of no more use, so it goes on losing them until it is cut or its client gives up.
 */
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

type Direction = "requests" | "replies";

interface Relay {
  sockets: Socket[];
  losing: Set<Direction>;
}

export class Network {
  /** How many connections clients have made, refused ones included. */
  accepted = 0;
  private readonly listener = createServer({ noDelay: true }, (client) => this.accept(client));
  private readonly relays = new Set<Relay>();
  private readonly losing = new Set<Direction>();
  private refusing = false;

  private constructor(private readonly serverPort: number) {}

  static async create(serverUrl: string): Promise<Network> {
    const network = new Network(Number(new URL(serverUrl).port));
    await once(network.listener.listen(0, "127.0.0.1"), "listening");
    return network;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.listener.address() as AddressInfo).port}`;
  }

  /** Breaks every open connection, at both ends. New ones are let through. */
  cut(): void {
    for (const { sockets } of this.relays) for (const socket of sockets) socket.destroy();
    this.relays.clear();
  }

  /** Breaks every open connection, and each new one at once. */
  refuse(): void {
    this.refusing = true;
    this.cut();
  }

  /** Loses everything, both ways, and tells neither end. */
  blackhole(): void {
    this.lose("requests");
    this.lose("replies");
  }

  /** The server still hears the client, which hears nothing. */
  dropReplies(): void {
    this.lose("replies");
  }

  /** New connections work again. */
  heal(): void {
    this.losing.clear();
    this.refusing = false;
  }

  async dispose(): Promise<void> {
    this.refuse();
    await once(this.listener.close(), "close");
  }

  private lose(direction: Direction): void {
    this.losing.add(direction);
    for (const { losing } of this.relays) losing.add(direction);
  }

  private accept(client: Socket): void {
    this.accepted++;
    if (this.refusing) {
      client.resetAndDestroy();
      return;
    }
    const server = connect({ host: "127.0.0.1", port: this.serverPort, noDelay: true });
    const relay = { sockets: [client, server], losing: new Set(this.losing) };
    this.relays.add(relay);
    forward(client, server, () => relay.losing.has("requests"));
    forward(server, client, () => relay.losing.has("replies"));
  }
}

function forward(from: Socket, to: Socket, isLosing: () => boolean): void {
  from.on("data", (bytes) => isLosing() || to.write(bytes));
  from.on("close", () => isLosing() || to.end());
  // Broken connections are the point here, and `close` follows every error.
  from.on("error", () => {});
}
