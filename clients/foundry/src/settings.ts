/**
 * The module's settings. The pairing link has the `client` scope, because Foundry sends settings of any other
 * scope to players' computers.
 */

export const MODULE = "hitpool";

const PATHS = {
  hpPath: {
    name: "Path to HP",
    hint:
      "Such as system.attributes.hp.value. Leave it empty for D&D 5e, Pathfinder 2e, Simple Worldbuilding " +
      "and Custom System Builder. Set these four before you link tokens.",
  },
  maxPath: { name: "Path to maximum HP", hint: "Such as system.attributes.hp.max." },
  tempPath: { name: "Path to temporary HP", hint: "Leave it empty if the system has none." },
};

export function registerSettings(onChange: () => void): void {
  game.settings.register(MODULE, "pairings", { scope: "client", config: false, type: String, default: "{}" });
  const shown = { scope: "world", config: true, onChange } as const;
  for (const key of ["hpPath", "maxPath", "tempPath"] as const)
    game.settings.register(MODULE, key, { ...PATHS[key], ...shown, type: String, default: "" });
  game.settings.register(MODULE, "countsUp", {
    name: "HP counts up",
    hint: "The number at the path to HP is harm taken, as wounds are.",
    ...shown,
    type: Boolean,
    default: false,
  });
}

/** A path from the actor, whether typed as `hp.value`, `system.hp.value` or `actor.system.hp.value`. */
export function pathSetting(key: keyof typeof PATHS): string | undefined {
  const typed = game.settings.get(MODULE, key).trim();
  return typed ? `system.${typed.replace(/^(actor\.)?system\./, "")}` : undefined;
}

export function savedLink(): string | undefined {
  return pairings()[pairingKey()];
}

export async function saveLink(link: string | undefined): Promise<void> {
  await game.settings.set(MODULE, "pairings", JSON.stringify({ ...pairings(), [pairingKey()]: link }));
}

/**
 * A pairing is kept by world and user, because all those of one Foundry server share a browser's client
 * settings.
 */
function pairingKey(): string {
  return `${game.world.id}/${game.user.id}`;
}

function pairings(): Record<string, string> {
  try {
    return { ...JSON.parse(game.settings.get(MODULE, "pairings")) };
  } catch {
    return {};
  }
}
