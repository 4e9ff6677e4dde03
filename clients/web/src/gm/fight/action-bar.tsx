/** Pick targets, type an amount, Enter. With no target, dice are rolled at nobody. */

import type { JSX } from "preact";
import { lastUndoable } from "../../live/undo";
import { Button, Field, Form, Icon, IconButton, Name, toast } from "../../ui";
import { type Creature, isHidden, useRoom } from "../room";
import { counted } from "../words";
import {
  editTarget,
  giveTurnToTarget,
  removeTargets,
  statusTargets,
  submitAmount,
  toggleHidden,
  undoLast,
} from "./actions";
import { AMOUNT_ID, FIND_ID, focusAmount, focusRoster } from "./focus";
import { usePastedAmount } from "./paste";
import {
  amount,
  clearTargeting,
  cycleScale,
  findByName,
  isRollAtNobody,
  pickAll,
  search,
  sourceIn,
  targetScales,
  targetsIn,
  uncredited,
} from "./targeting";
import { scaleLabel } from "./tile";
import { canOfferTurn } from "./turns";

export function ActionBar(): JSX.Element {
  const room = useRoom();
  const targets = targetsIn(room);
  usePastedAmount(room);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Escape") return;
    amount.value = search.value = "";
    focusRoster();
  };
  const pickFound = (): void => {
    const matches = findByName(search.value, room.present);
    if (matches.length === 0) return void toast(`Nobody here is called “${search.value}”.`);
    pickAll(matches);
    search.value = "";
    focusAmount();
  };
  return (
    <section class="action-bar" aria-label="Damage and healing" onKeyDown={onKeyDown}>
      {targets.length > 0 && <Targets targets={targets} />}
      <div class="row amount-row">
        <Form class="find" onSubmit={pickFound}>
          <Field
            id={FIND_ID}
            label="Pick by name"
            hideLabel
            placeholder="Find ( / )"
            value={search.value}
            onValue={(text) => {
              search.value = text;
            }}
          />
        </Form>
        <Form class="damage-controls row" onSubmit={() => submitAmount(room, false)}>
          <Field
            id={AMOUNT_ID}
            class="grow"
            label="Amount"
            hideLabel
            placeholder="7 or 2d6+3"
            autocapitalize="off"
            value={amount.value}
            onValue={(text) => {
              amount.value = text;
            }}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || !event.shiftKey) return;
              event.preventDefault();
              submitAmount(room, true);
            }}
          />
          <AmountButtons />
        </Form>
        <LastAction />
      </div>
    </section>
  );
}

function AmountButtons(): JSX.Element {
  const room = useRoom();
  const withShift = { title: "Shift+Enter", onClick: () => submitAmount(room, true) };
  return isRollAtNobody(room) ? (
    <>
      <Button type="submit" class="roll-button" icon="dice" title="Enter">
        Roll openly
      </Button>
      <Button class="roll-button" icon="hidden" {...withShift}>
        Roll secretly
      </Button>
    </>
  ) : (
    <>
      <Button type="submit" variant="damage" icon="sword" title="Enter">
        Damage
      </Button>
      <Button variant="heal" icon="heart" {...withShift}>
        Heal
      </Button>
    </>
  );
}

function Targets({ targets }: { targets: Creature[] }): JSX.Element {
  const room = useRoom();
  const only = targets.length === 1 ? targets[0] : undefined;
  const enemies = targets.filter(({ kind }) => kind !== "hunter");
  const reveals = enemies.some(isHidden);
  return (
    <>
      {only?.notes && (
        <p class="target-notes small">
          <span class="eyebrow">Private notes</span> {only.notes}
        </p>
      )}
      <div class="row targets-row">
        <div class="targets row tight grow">
          <Source />
          <Button variant="quiet" icon="close" title="Drop all targets (Esc)" onClick={clearTargeting}>
            {counted(targets.length, "target")}
          </Button>
          {targets.map(({ id, name, kind }) =>
            kind === "monster" ? (
              <span key={id} class="btn scale">
                <Name>{name}</Name>
              </span>
            ) : (
              <ScaleButton
                key={id}
                name={name}
                scale={targetScales.value.get(id) ?? 1}
                onClick={() => cycleScale(id)}
              />
            ),
          )}
        </div>
        <div class="target-actions row tight">
          {only && canOfferTurn(room, only.id) && (
            <Button
              variant="quiet"
              icon="play"
              title="Ends this turn, and begins theirs (T)"
              onClick={() => giveTurnToTarget(room)}
            >
              Give turn
            </Button>
          )}
          <Button variant="quiet" icon="spark" onClick={() => statusTargets(room)}>
            Status
          </Button>
          {only && (
            <Button variant="quiet" icon="edit" onClick={() => editTarget(room)}>
              Edit
            </Button>
          )}
          {enemies.length > 0 && (
            <Button variant="quiet" icon={reveals ? "eye" : "hidden"} onClick={() => toggleHidden(room)}>
              {reveals ? "Reveal" : "Hide"}
            </Button>
          )}
          <IconButton icon="trash" label="Remove" onClick={() => removeTargets(room)} />
        </div>
      </div>
    </>
  );
}

function Source(): JSX.Element | null {
  const source = sourceIn(useRoom());
  if (!source) return null;
  const drop = (): void => {
    uncredited.value = true;
    focusAmount();
  };
  return (
    <Button
      class="scale"
      variant="quiet"
      title="Press if the damage is not theirs"
      aria-label={`From ${source.name}: remove`}
      onClick={drop}
    >
      From <Name>{source.name}</Name> <Icon name="close" />
    </Button>
  );
}

export function ScaleButton({
  name,
  scale,
  onClick,
}: {
  name: string;
  scale: number;
  onClick: () => void;
}): JSX.Element {
  return (
    <Button class="scale" title="Full, half or double (X)" onClick={onClick}>
      <Name>{name}</Name>
      <span class="sr-only"> takes </span>
      <span class={`chip tone-${scale === 1 ? "neutral" : "accent"}`}>
        {scaleLabel(scale)} <Icon name="down" />
      </span>
    </Button>
  );
}

/** Says what the undo key would take back. */
function LastAction(): JSX.Element {
  const room = useRoom();
  const line = lastUndoable(room.live.log.value);
  return (
    <div class="last-action row grow">
      <p class="grow muted small" aria-live="polite">
        {line?.text}
      </p>
      {line && <IconButton icon="undo" label="Undo the last action" onClick={() => undoLast(room)} />}
    </div>
  );
}
