/** A player's hit that waits for the GM, who may first change its scales or leave out a defence. */

import type { HitView } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, IconButton, Notice } from "../../ui";
import { type Creature, useRoom } from "../room";
import { named } from "../words";
import { DefenseSwitches } from "./defense-switches";
import { usePreview } from "./preview";
import { type Ignored, ignoreField, nextScale, scaleField } from "./targeting";
import { ScaleButton } from "./targets";

/** Fewer than these are ordinary play, and are as quickly dismissed one by one. */
const SEVERAL_HITS = 3;

/** The prompts may have pushed the target's tile out of sight. */
function hpOfOnly([target, ...others]: readonly Creature[], hpWord: string): string {
  if (!target || others.length > 0 || target.kind === "monster") return "";
  return `(at ${target.hp}/${target.max_hp} ${hpWord})`;
}

export function Approval({ id, hit }: { id: string; hit: HitView }): JSX.Element {
  const { view, game, act, creatures } = useRoom();
  const [scales, setScales] = useState(hit.scale ?? {});
  const [ignored, setIgnored] = useState<Ignored>({});
  const targets = creatures(hit.targets);
  const amount = hit.text ?? hit.amount;
  const scale = scaleField(hit.targets.map((target) => [target, scales[target] ?? 1]));
  const ignore = ignoreField(ignored, hit.targets);
  const isDefended = targets.some(({ defenses }) => defenses?.length);
  const preview = usePreview(
    isDefended ? { type: "damage", targets: hit.targets, amount, scale, ignore } : undefined,
  );
  return (
    <Notice
      tone="accent"
      icon="sword"
      action={
        <div class="row wrap tight">
          <Button
            variant="primary"
            icon="check"
            onClick={() => act({ type: "approve_hit", hit: id, scale, ignore })}
          >
            Approve
          </Button>
          {targets.map((target) => (
            <ScaleButton
              key={target.id}
              name={target.name}
              scale={scale[target.id] ?? 1}
              onClick={() => setScales({ ...scale, [target.id]: nextScale(scale[target.id] ?? 1, game) })}
            />
          ))}
          <DismissHit id={id} />
        </div>
      }
    >
      <b>
        {amount} damage to {named(targets)}
      </b>{" "}
      from {view.members[hit.by]?.name ?? "somebody who has left"}{" "}
      <span class="muted small">{hpOfOnly(targets, game.words.hp)}</span>
      <DefenseSwitches targets={targets} preview={preview} ignored={ignored} onIgnored={setIgnored} />
    </Notice>
  );
}

export function DismissHit({ id }: { id: string }): JSX.Element {
  const { act } = useRoom();
  return (
    <IconButton icon="trash" label="Dismiss the hit" onClick={() => act({ type: "dismiss_hit", hit: id })} />
  );
}

/** Its button is quiet, so that the key which goes to what is waiting passes over it. */
export function DismissAllHits({ ids }: { ids: readonly string[] }): JSX.Element | null {
  const { actWithUndo } = useRoom();
  if (ids.length < SEVERAL_HITS) return null;
  const dismiss = (): Promise<boolean> =>
    actWithUndo(
      { type: "batch", commands: ids.map((hit) => ({ type: "dismiss_hit", hit })) },
      `Dismissed ${ids.length} hits.`,
    );
  return (
    <div class="row tight">
      <p class="grow muted">{ids.length} hits are waiting.</p>
      <Button variant="quiet" icon="trash" onClick={dismiss}>
        Dismiss all
      </Button>
    </div>
  );
}
