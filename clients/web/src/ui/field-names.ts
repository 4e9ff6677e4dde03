/**
 * The names that a control may have to be the one that an error's `field` means, best first. So
 * `commands[1].pool.hp` gives `pool.hp`, `hp` and `pool`.
 */
export function namesFor(field: string | undefined): string[] {
  if (!field) return [];
  const path = field.replace(/^commands\[\d+\]\.?/, "").replace(/\[[^\]]*\]/g, "");
  return [...new Set([path, ...path.split(".").reverse()])].filter(Boolean);
}
