/** Starts one server for the whole run. Each test makes a room of its own there. */
import type { TestProject } from "vitest/node";
import { Server } from "./server";

declare module "vitest" {
  interface ProvidedContext {
    sharedServerUrl: string;
  }
}

export default async function start(project: TestProject) {
  const server = await Server.create();
  project.provide("sharedServerUrl", server.url);
  return () =>
    server.dispose().catch((error) => {
      // Vitest prints an error from here, but would still report success.
      process.exitCode = 1;
      throw error;
    });
}
