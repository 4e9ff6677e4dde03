/** A real `hitpool serve` process on loopback, on SQLite and by default with no rate limit. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const HOST_KEY = "host-key-for-tests";
const HITPOOL = fileURLToPath(new URL("../../../.venv/bin/hitpool", import.meta.url));

export class Server {
  /** All that it has printed, over every start. */
  output = "";
  /** The system picks the port at the first start. Later starts use the same one. */
  private port = 0;
  private child: ChildProcess | undefined;

  private constructor(
    readonly dataFolder: string,
    private readonly rateLimit: number,
  ) {}

  static async create(rateLimit = 0): Promise<Server> {
    const server = new Server(await mkdtemp(join(tmpdir(), "hitpool-")), rateLimit);
    await server.start();
    return server;
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** After `kill`, this brings it back at the same address and with the same rooms. */
  async start(): Promise<void> {
    const address = ["--host", "127.0.0.1", "--port", String(this.port)];
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("HITPOOL_"));
    const child = spawn(
      HITPOOL,
      ["serve", ...address, "--data-dir", this.dataFolder, "--rate-limit", String(this.rateLimit)],
      {
        cwd: this.dataFolder,
        env: { ...Object.fromEntries(inherited), HITPOOL_HOST_KEY: HOST_KEY },
      },
    );
    this.child = child;
    const printedBefore = this.output.length;
    this.port = await new Promise((resolve, reject) => {
      const read = (text: string) => {
        this.output += text;
        const banner = this.output.slice(printedBefore).match(/http:\/\/[\w.]+:(\d+).*Ctrl\+C/s);
        if (banner) resolve(Number(banner[1]));
      };
      child.stdout.setEncoding("utf8").on("data", read);
      child.stderr.setEncoding("utf8").on("data", read);
      child.on("error", ({ message }) => reject(new Error(`${message}. Run scripts/test to install it.`)));
      child.on("close", () => reject(new Error(`The server did not start:\n${this.output}`)));
    });
  }

  /** Ends it at once, as a crash would. */
  async kill(): Promise<void> {
    if (this.child?.kill("SIGKILL")) await once(this.child, "close");
  }

  /** Ends it and deletes its rooms. Throws if it met an exception, which no test should cause. */
  async dispose(): Promise<void> {
    await this.kill();
    await rm(this.dataFolder, { recursive: true });
    if (this.output.includes("Traceback")) throw new Error(`The server met an exception:\n${this.output}`);
  }
}
