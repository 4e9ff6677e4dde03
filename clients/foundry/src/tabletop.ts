/** Foundry as the sync engine sees it. HP and the mark that explains it always land in one update. */
import type { Creature, Mark, Tabletop, Token, Write } from "@hitpool/sdk";
import { actorAt, combatantsOf } from "./actors";
import { messageOf, notify } from "./notify";
import { MODULE } from "./settings";
import { readHp, updatesFor, valueAt } from "./systems";

/**
 * The flag that holds the mark. It is JSON text, because Foundry would merge an object with the previous
 * mark.
 */
const MARK = `flags.${MODULE}.mark`;
/** Item and effect hooks are among these, because either can change a computed maximum. */
const HOOKS = [
  "updateActor",
  "updateToken",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
] as const;

const listeners = new Set<() => void>();

export function watchActors(): void {
  for (const hook of HOOKS) Hooks.on(hook, announceChange);
}

export function announceChange(): void {
  for (const listener of listeners) listener();
}

export function onChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export class World implements Tabletop {
  readonly id = `foundry:${game.world.id}`;
  readonly onChange = onChange;

  constructor(private readonly room: string) {}

  read(ref: string, creature?: Creature): Token | undefined {
    const actor = actorAt(ref);
    // A monster has no HP of its own, but can still be defeated.
    const token = actor && (creature?.kind === "monster" ? { shows: {} } : readHp(actor));
    return token && { ...token, mark: this.markOn(actor) };
  }

  /**
   * Sends one update for each token, all at once. They cannot share an update, because an unlinked token must
   * be written through its own actor.
   */
  async write(writes: readonly Write[]): Promise<void> {
    const outcomes = await Promise.allSettled(writes.map((write) => this.writeOne(write)));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  private async writeOne({ ref, set, mark }: Write): Promise<void> {
    // A new maximum is not a wound, so dnd5e should not ask for a concentration check.
    const options: object = set.max_hp === undefined ? {} : { dnd5e: { concentrationCheck: false } };
    const before = actorAt(ref);
    if (!before) return;
    const { first, update } = updatesFor(before, set);
    if (first && !(await before.update(first))) return;
    update[MARK] = JSON.stringify({ mark, ref, room: this.room });
    try {
      await actorAt(ref)?.update(update, options);
    } finally {
      // The numbers may have landed although the system threw.
      const actor = actorAt(ref);
      if (actor && set.down !== undefined && this.markOn(actor)?.id === mark.id)
        await setDefeated(actor, ref, set.down);
    }
  }

  /**
   * Foundry copies flags with a token, and a token inherits those of its base actor. So a mark is stored with
   * its ref and room, and is ignored anywhere else.
   */
  private markOn(actor: Actor): Mark | undefined {
    try {
      const { mark, ref, room } = JSON.parse(String(valueAt(actor, MARK) ?? "{}"));
      return ref === actor.uuid && room === this.room ? mark : undefined;
    } catch {
      return undefined;
    }
  }
}

/**
 * Sets the defeated state in combats and on the token. A failure only warns, so that it never holds up HP.
 */
async function setDefeated(actor: Actor, ref: string, defeated: boolean): Promise<void> {
  try {
    await Promise.all([
      ...combatantsOf(ref).map((combatant) => combatant.update({ defeated })),
      actor.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { active: defeated, overlay: true }),
    ]);
  } catch (error) {
    notify("warn", `Set the defeated marker of ${actor.name} yourself. ${messageOf(error)}`);
  }
}
