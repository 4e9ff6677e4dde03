/** A squad as one card: its pool, which picks all who stand, and each member as a small target. */

import type { JSX } from "preact";
import { useLive } from "../../live";
import { Change } from "../../live/vitals";
import { Button, classes, HpBar, HpText, memo, Notice, StatusChips } from "../../ui";
import { statusTitle } from "../../ui/status-text";
import { type Creature, isDown, isHidden, squadOf, useRoom } from "../room";
import { focusCreatureAsIfClicked } from "./focus";
import { felledByOverflow, memberLabel, type Squad, turnName } from "./squads";
import { ScaleBadge, TargetButton, useInSightOnTurn } from "./target-button";
import { clearTargeting, targetsIn, togglePick, useScales } from "./targeting";
import { StatBlockChips, TileHeading } from "./tile";
import "./squad-card.css";

interface SquadProps {
  squad: Squad;
  /** The members that what is typed in Find matches. */
  found: readonly Creature[];
  hasTurn: boolean;
}

export const SquadCard = memo(({ squad, found, hasTurn: isActing }: SquadProps): JSX.Element => {
  const [first] = squad;
  const name = turnName(first);
  const scales = useScales(squad.map(({ id }) => id));
  const standing = squad.filter((member) => !isDown(member));
  const wholeSquad = (standing.length > 0 ? standing : squad).map(({ id }) => id);
  const isPicked = wholeSquad.every((id) => id in scales);
  const total = (field: "hp" | "max_hp"): number =>
    squad.reduce((sum, member) => sum + (member[field] ?? 0), 0);
  const pool = { hp: total("hp"), max_hp: total("max_hp") };

  const pickWholeSquad = (): void => {
    togglePick(...wholeSquad);
    // Enter and the keys that go on with an amount then work as they do after a click on any tile.
    focusCreatureAsIfClicked(wholeSquad[0]);
  };
  return (
    <section ref={useInSightOnTurn(isActing)} class="creature squad" aria-label={name}>
      <button
        type="button"
        class={classes("tile", standing.length === 0 && "down", squad.every(isHidden) && "unseen")}
        title="Pick all who stand"
        aria-pressed={isPicked}
        aria-current={isActing}
        onClick={pickWholeSquad}
      >
        <TileHeading name={name} notes={first.notes} hasTurn={isActing} scale={isPicked ? 1 : undefined} />
        <span class="tile-line tile-chips">
          <span class="tile-hp">
            <HpText of={pool} />{" "}
            <span class="muted small">
              {standing.length} of {squad.length} standing
            </span>
            <Change hp={pool.hp} />
          </span>
          <StatBlockChips creature={first} />
          <MemberStatuses squad={squad} standing={standing} />
        </span>
        <HpBar of={pool} />
      </button>
      <div class="squad-members">
        {squad.map((member) => {
          const scale = scales[member.id] ?? 1;
          return (
            <TargetButton
              key={member.id}
              class="tile squad-member"
              creature={member}
              found={found.some(({ id }) => id === member.id)}
            >
              <span class="name" title={member.name} aria-hidden="true">
                <span class="truncate">{memberLabel(member, squad)}</span>
              </span>
              <span class="sr-only">{isDown(member) ? `${member.name}, fallen` : member.name}</span>
              {scale !== 1 && <ScaleBadge scale={scale} />}
            </TargetButton>
          );
        })}
      </div>
    </section>
  );
});

/** Each status once, with who bears it unless all do. */
function MemberStatuses({ squad, standing }: { squad: Squad; standing: readonly Creature[] }): JSX.Element {
  const { view } = useLive();
  const borne = standing.flatMap((member) =>
    (member.statuses ?? []).map((status) => ({ member, status, title: statusTitle(status) })),
  );
  const distinct = new Map(borne.map(({ title, status }) => [title, status]));
  return (
    <>
      {[...distinct].map(([title, status]) => {
        const bearers = borne
          .filter((each) => each.title === title)
          .map(({ member }) => memberLabel(member, squad));
        const name = bearers.length < standing.length ? `${bearers.join(", ")}: ${status.name}` : status.name;
        return (
          <StatusChips
            key={title}
            statuses={[{ ...status, name }]}
            nameOf={(id) => view.value?.creatures[id]?.name}
          />
        );
      })}
    </>
  );
}

/** Offers to swap who fell: for a fallen member that is picked, or else one that the last hit ran over onto. */
export function SwapFallenOffer(): JSX.Element | null {
  const room = useRoom();
  const { live, present, act } = room;
  const [target, ...others] = targetsIn(room);
  const picked = target && others.length === 0 && squadOf(target) && isDown(target) ? target : undefined;
  const fallen = picked ?? felledByOverflow(live.log.value, present);
  if (!fallen) return null;
  const squad = present.filter((creature) => squadOf(creature) === squadOf(fallen)) as Squad;
  const standing = squad.filter((member) => !isDown(member));
  if (standing.length === 0) return null;
  const swap = (id: string): Promise<unknown> => {
    if (picked) clearTargeting();
    return act({ type: "swap_fallen", creature: id, instead_of: fallen.id });
  };
  return (
    <Notice
      tone="neutral"
      icon="swap"
      action={
        <div class="row wrap tight">
          {standing.map((member) => (
            <Button
              key={member.id}
              aria-label={`${member.name} fell instead`}
              onClick={() => swap(member.id)}
            >
              {memberLabel(member, squad)}
            </Button>
          ))}
        </div>
      }
    >
      <b>{fallen.name} fell.</b> If it should have been another, press that one.
    </Notice>
  );
}
