/** Starts a world as Foundry does, and loads the module by its manifest. `double` is for the tests. */
import { actors, Collection, combat, getProperty, OPERATIONS, scene } from "./documents.js";

const query = new URLSearchParams(location.search);
const hooks = new Map();
const settings = new Map();
const answers = new Map();
const instances = new Map();
const socketEvents = new EventTarget();

class ApplicationV2 {
  async render() {
    const { id, window: frame, position } = this.constructor.DEFAULT_OPTIONS;
    const result = await this._renderHTML({}, {});
    if (!this.element) {
      this.element = Object.assign(document.createElement("div"), { id, className: "application" });
      this.element.innerHTML = `<header>${frame.title}</header><section class="window-content"></section>`;
      Object.assign(this.element.style, { width: `${position.width}px`, top: `${position.top}px` });
      instances.get(id)?.element.remove();
      instances.set(id, this);
      document.body.append(this.element);
    }
    this._replaceHTML(result, this.element.lastChild, {});
    return this;
  }

  close() {
    this.element.remove();
    instances.delete(this.element.id);
    this._onClose({});
  }
}

OPERATIONS.setting = ({ name, value }) => {
  const setting = settings.get(name);
  setting.value = value;
  setting.onChange?.(value);
};

const notice = (html) => double.notices.push(html);

Object.assign(globalThis, {
  Hooks: {
    on: (name, listener) => hooks.set(name, [...(hooks.get(name) ?? []), listener]),
    once: (name, listener) => Hooks.on(name, listener),
    callAll(name, ...details) {
      for (const listener of hooks.get(name) ?? []) listener(...details);
    },
  },
  CONFIG: { specialStatusEffects: { DEFEATED: "dead" } },
  canvas: { scene, tokens: { controlled: [] } },
  ui: { notifications: { info: notice, warn: notice } },
  foundry: {
    applications: { api: { ApplicationV2 }, instances },
    utils: { getProperty, escapeHTML: (text) => new Option(text).innerHTML },
  },
  game: {
    world: { id: query.get("world") },
    system: { id: query.get("system") },
    user: { id: query.get("user"), isGM: query.get("user") === "gm" },
    actors,
    scenes: new Collection([[scene.id, scene]]),
    combats: new Collection([["fight", combat]]),
    combat,
    socket: { on: (name, listener) => socketEvents.addEventListener(name, listener) },
    settings: {
      register: (module, key, setting) => settings.set(`${module}.${key}`, setting),
      registerMenu(_module, _key, { type }) {
        double.openMenu = () => void new type().render(true);
      },
      get(module, key) {
        const name = `${module}.${key}`;
        const setting = settings.get(name);
        return (setting.scope === "client" ? localStorage.getItem(name) : setting.value) ?? setting.default;
      },
      async set(module, key, value) {
        const name = `${module}.${key}`;
        if (settings.get(name).scope === "client") localStorage.setItem(name, value);
        else await double.send("setting", { name, value });
      },
    },
  },
  double: {
    /** What the module has asked of actors. */
    updates: [],
    notices: [],
    /** What befalls its next updates: "cancel" or "refuse". */
    troubles: [],
    concentrationChecks: 0,
    send(kind, data) {
      const id = Math.random();
      server.send(JSON.stringify({ id, kind, data }));
      return new Promise((resolve) => answers.set(id, resolve));
    },
    /** Keeps the module's updates on their way until `release`. */
    hold() {
      double.updates.length = 0;
      double.gate = new Promise((resolve) => {
        double.release = resolve;
      });
    },
    select(ids) {
      canvas.tokens.controlled = ids.map((id) => scene.tokens.get(id).object);
      Hooks.callAll("controlToken");
    },
    read: (token, path) => getProperty(scene.tokens.get(token).actor, path),
    socket: (event) => socketEvents.dispatchEvent(new Event(event)),
    tools() {
      const controls = { tokens: { tools: { select: { name: "select", order: 0 } } } };
      Hooks.callAll("getSceneControlButtons", controls);
      return controls.tokens.tools;
    },
  },
});

const manifest = await (await fetch("modules/hitpool/module.json")).json();
for (const style of manifest.styles)
  document.head.insertAdjacentHTML("beforeend", `<link rel="stylesheet" href="modules/hitpool/${style}">`);
for (const script of manifest.esmodules) await import(`./modules/hitpool/${script}`);
Hooks.callAll("init");

const server = new WebSocket(`${location.origin.replace("http", "ws")}/worlds/${game.world.id}`);
server.onmessage = (message) => {
  const { id, kind, data } = JSON.parse(message.data);
  if (kind === "ready") {
    Hooks.callAll("ready");
    document.body.dataset.ready = "";
  } else OPERATIONS[kind](data);
  answers.get(id)?.();
};
