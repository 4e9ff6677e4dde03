/** Foundry's notifications are HTML, and a message may hold a creature's name. */
export function notify(level: "info" | "warn", text: string): void {
  ui.notifications[level](foundry.utils.escapeHTML(`Hitpool: ${text}`));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
