/**
 * Goes to a room's console, and settles only as this page goes, so that the button stays busy while a slow
 * line loads it. The address is relative, so that the GM stays on the host that already works for them, which
 * the server's public address may not.
 */
export function openConsole(room: string, token: string): Promise<unknown> {
  location.assign(`gm/${encodeURIComponent(room)}#${new URLSearchParams({ token })}`);
  return new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
}
