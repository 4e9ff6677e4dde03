/** Game systems: what each derives from an actor's saved data, and what it does to an update. */
const clamp = (value, most) => Math.min(Math.max(value, 0), most);
const HP = "system.attributes.hp.value";

export const SYSTEMS = {
  dnd5e: {
    prepare({ attributes: { hp }, fromClasses }) {
      hp.max ??= fromClasses;
      hp.effectiveMax = hp.max + (hp.tempmax ?? 0);
      hp.value = Math.min(hp.value, hp.effectiveMax);
    },
    preUpdate(actor, changes, options) {
      const asks = options.dnd5e?.concentrationCheck !== false;
      if (asks && changes[HP] < actor.system.attributes.hp.value) double.concentrationChecks++;
    },
  },
  pf2e: {
    prepare({ attributes, fromClasses }) {
      attributes.hp.max = fromClasses ?? attributes.hp.max + (attributes.adjustment === "elite" ? 10 : 0);
    },
    preUpdate(actor, changes) {
      if (HP in changes) changes[HP] = clamp(changes[HP], actor.system.attributes.hp.max);
    },
  },
  "custom-system-builder": {
    prepare(system) {
      const { props } = system;
      system.attributeBar = {
        life: { key: "life", value: String(props.life), max: String(props.most), editable: true },
        sum: { key: "sum", value: "3", max: "9", editable: false },
      };
    },
  },
};
