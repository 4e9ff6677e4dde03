/** Joins the class names that apply. */
export function classes(...names: unknown[]): string {
  return names.filter((name) => typeof name === "string" && name).join(" ");
}

/** What a colour hints at. The text beside it must say the same. */
export type Tone = "neutral" | "accent" | "damage" | "heal" | "info";
