/**
 * Foundry's documents. Every change goes to the server and is applied, by every tab, when it comes back.
 *
 * Awkward on purpose: an unlinked token's actor is a new object each time and shares its base's id and flags,
 * objects are merged rather than replaced, and an update that changes nothing fires no hook.
 */
import { SYSTEMS } from "./systems.js";

export const getProperty = (data, path) => path.split(".").reduce((part, key) => part?.[key], data);

function merge(target, changes) {
  for (const [path, value] of Object.entries(changes)) {
    const [key, ...rest] = path.split(".");
    const inner = rest.length ? { [rest.join(".")]: value } : value;
    target[key] = inner && typeof inner === "object" ? merge(target[key] ?? {}, inner) : inner;
  }
  return target;
}

export class Collection extends Map {
  get contents() {
    return [...this.values()];
  }
  filter(test) {
    return this.contents.filter(test);
  }
  find(test) {
    return this.contents.find(test);
  }
}

export const actors = new Collection();
export const scene = { id: "crypt", tokens: new Collection() };
export const combat = { combatants: new Collection() };

class Actor {
  constructor(source, token = null) {
    Object.assign(this, { id: source.id, token, _source: source });
    this.uuid = token ? `${token.uuid}.Actor.${this.id}` : `Actor.${this.id}`;
    this.prepare();
  }

  prepare() {
    Object.assign(this, { flags: {}, prototypeToken: { bar1: {} } }, structuredClone(this._source));
    SYSTEMS[game.system.id]?.prepare(this.system);
  }

  /** Resolves to nothing if a hook cancels it. */
  async update(data, options = {}) {
    const trouble = double.troubles.shift();
    if (trouble === "cancel") return undefined;
    if (trouble === "refuse") throw new Error("Too many requests.");
    const changes = { ...data };
    SYSTEMS[game.system.id]?.preUpdate?.(this, changes, options);
    double.updates.push({ uuid: this.uuid, changes });
    await double.gate;
    await double.send("updateActor", { id: this.id, token: this.token?.id, changes });
    return this;
  }

  toggleStatusEffect(status, { active }) {
    return double.send("status", { id: this.id, token: this.token?.id, status, active });
  }
}

class Token {
  constructor(data) {
    Object.assign(this, { hidden: false, actorLink: false, delta: {}, bar1: {} }, data);
    this.uuid = `Scene.${scene.id}.Token.${this.id}`;
    this.object = { document: this, control: () => double.select([this.id]) };
  }

  get actor() {
    const base = actors.get(this.actorId) ?? null;
    return !base || this.actorLink ? base : new Actor(merge(structuredClone(base._source), this.delta), this);
  }
}

class Combatant {
  constructor(data) {
    Object.assign(this, { hidden: false, defeated: false }, data);
  }
  get token() {
    return scene.tokens.get(this.id) ?? null;
  }
  get actor() {
    return this.token?.actor ?? null;
  }
  update(changes) {
    return double.send("updateCombatant", { id: this.id, changes });
  }
}

function changeActor({ id, token: tokenId, changes }) {
  const token = scene.tokens.get(tokenId);
  const saved = token && !token.actorLink ? token.delta : actors.get(id)._source;
  const before = JSON.stringify(saved);
  merge(saved, changes);
  actors.get(id).prepare();
  return JSON.stringify(saved) === before ? undefined : (token?.actor ?? actors.get(id));
}

const updateIn =
  (collection, hook) =>
  ({ id, changes }) =>
    Hooks.callAll(hook, merge(collection.get(id), changes), changes, {}, "gm");

export const OPERATIONS = {
  createActor: (data) => actors.set(data.id, new Actor(data)),
  deleteActor({ id }) {
    const actor = actors.get(id);
    actors.delete(id);
    Hooks.callAll("deleteActor", actor, {}, "gm");
  },
  createToken(data) {
    scene.tokens.set(data.id, new Token(data));
  },
  copyToken({ id, to }) {
    const { name, actorId, delta } = scene.tokens.get(id);
    OPERATIONS.createToken({ id: to, name, actorId, delta: structuredClone(delta) });
  },
  deleteToken({ id }) {
    const token = scene.tokens.get(id);
    scene.tokens.delete(id);
    Hooks.callAll("deleteToken", token, {}, "gm");
  },
  createCombatant(data) {
    combat.combatants.set(data.id, new Combatant(data));
    Hooks.callAll("createCombatant", combat.combatants.get(data.id), {}, "gm");
  },
  updateToken: updateIn(scene.tokens, "updateToken"),
  updateCombatant: updateIn(combat.combatants, "updateCombatant"),
  /** `hooks` is 0 where a system throws before the hook, and 2 where a module fires it again. */
  updateActor({ hooks = 1, ...update }) {
    const actor = changeActor(update);
    for (let count = 0; actor && count < hooks; count++)
      Hooks.callAll("updateActor", actor, merge({}, update.changes), {}, "gm");
  },
  /** Somebody changes a number by so much, from what it is at that moment. */
  shift({ tokens, path, by, hooks }) {
    for (const token of tokens) {
      const { actor } = scene.tokens.get(token);
      const changes = { [path]: Number(getProperty(actor, path)) + by };
      OPERATIONS.updateActor({ id: actor.id, token, changes, hooks });
    }
  },
  status({ status, active, ...whose }) {
    if (changeActor({ ...whose, changes: { statuses: { [status]: active } } }))
      Hooks.callAll(active ? "createActiveEffect" : "deleteActiveEffect", {}, {}, "gm");
  },
};
