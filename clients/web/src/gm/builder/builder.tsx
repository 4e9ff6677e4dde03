/** Builds one prepared encounter, in the order that its game asks for. */

import type { ComponentChildren, JSX } from "preact";
import { Chip, IconButton, Name, Notice, Segmented } from "../../ui";
import { PoolCounters } from "../../ui/collective";
import { AddEnemies } from "../creatures/add-enemies";
import { EditDialog } from "../creatures/edit";
import { RenameDialog } from "../forms";
import { openDialog, showEncounters } from "../navigation";
import { type Creature, type Encounter, isHidden, useRoom } from "../room";
import { capitalised } from "../words";
import { Budget } from "./budget";
import { RemovableList } from "./removable-list";
import { Split } from "./split";
import { missingStep, StartButton } from "./start";

export function Builder({ encounter }: { encounter: Encounter }): JSX.Element {
  const { plan, budget } = encounter;
  const rename = (): void =>
    openDialog(
      <RenameDialog
        title="Rename the encounter"
        name={encounter.name}
        draftKey={`encounter-name:${encounter.id}`}
        command={(name) => ({ type: "edit_encounter", encounter: encounter.id, name })}
      />,
    );
  return (
    <>
      <header class="builder-bar row">
        <IconButton icon="back" label="All encounters" onClick={() => showEncounters()} />
        <h2 class="truncate">{encounter.name}</h2>
        <IconButton icon="edit" label="Rename" onClick={rename} />
        <span class="grow" />
        <span class="wide-only muted small">{missingStep(encounter)}</span>
        <StartButton encounter={encounter} label="Start fight" />
      </header>
      <div class="scroller padded builder">
        <Step number={1} title={encounter.mode === "budget" ? "Horrors" : "Monsters"}>
          <AddEnemies encounter={encounter} />
          <Cast encounter={encounter} />
        </Step>
        <div class="stack">
          {encounter.mode === "collective" ? (
            <Step number={2} title="Pool">
              <Pool encounter={encounter} />
            </Step>
          ) : (
            <>
              <Step number={2} title="Budget" note="the HP pool">
                {plan ? (
                  <Budget encounter={encounter} plan={plan} />
                ) : (
                  <p class="muted">
                    The highest level and Core Modifier (CM) set the budget. Horrors with typed HP need none.
                  </p>
                )}
              </Step>
              <Step number={3} title="Split">
                {plan && budget ? (
                  <Split encounter={encounter} plan={plan} total={budget.total} />
                ) : (
                  <p class="muted">Once there is a budget, it is shared out among the Horrors.</p>
                )}
              </Step>
            </>
          )}
        </div>
      </div>
    </>
  );
}

function Step(props: {
  number: number;
  title: string;
  note?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="card stack" aria-label={props.title}>
      <header class="row">
        <span class="step-number">{props.number}</span>
        <h3>{props.title}</h3>
        <span class="muted small">{props.note}</span>
      </header>
      {props.children}
    </section>
  );
}

function summary(creature: Creature): string {
  if (creature.kind === "monster") return `Worth ${creature.worth}${creature.boss ? " · Boss" : ""}`;
  if (creature.kind !== "horror") return "";
  const { role, level, cm, max_hp } = creature;
  return [
    role && capitalised(role),
    level && `Level ${level}`,
    cm !== undefined && `CM ${cm}`,
    max_hp && `${max_hp} HP`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function Cast({ encounter }: { encounter: Encounter }): JSX.Element {
  const { creatures, actWithUndo } = useRoom();
  return (
    <RemovableList class="rows" label="Cast" items={creatures(encounter.creatures)}>
      {(creature, keepPlace) => (
        <li key={creature.id} class="row tight">
          <div class="grow">
            <Name>{creature.name}</Name>
            <p class="muted small">{summary(creature)}</p>
          </div>
          {isHidden(creature) && <Chip icon="hidden">Hidden</Chip>}
          <IconButton
            icon="edit"
            label={`Edit ${creature.name}`}
            onClick={() => openDialog(<EditDialog id={creature.id} />)}
          />
          <IconButton
            icon="trash"
            label={`Remove ${creature.name}`}
            onClick={(click) => {
              const done = `Removed ${creature.name}.`;
              keepPlace(click, done);
              return actWithUndo({ type: "remove_creatures", creatures: [creature.id] }, done);
            }}
          />
        </li>
      )}
    </RemovableList>
  );
}

function Pool({ encounter }: { encounter: Encounter }): JSX.Element {
  const { view, act, live } = useRoom();
  return (
    <>
      <p class="muted">Type what the monster side starts with. Adding monsters adds nothing to it.</p>
      <PoolCounters view={view} encounter={encounter.id} act={act} unsettled={live.unsettled.value} />
      {encounter.warnings?.map((warning) => (
        <Notice key={warning} tone="accent">
          {warning}
        </Notice>
      ))}
      <Segmented
        label="When every target is sacrificed, damage left over"
        options={[
          ["forgiven", "Is forgiven"],
          ["pool", "Drains the pool"],
        ]}
        value={encounter.leftover ?? "forgiven"}
        onValue={(leftover) => act({ type: "edit_encounter", encounter: encounter.id, leftover })}
      />
    </>
  );
}
