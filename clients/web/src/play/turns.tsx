/** Whose turn it is and who follows, and the player's own call to act. */
import type { EncounterView, HunterView, TurnsView, View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { capitalised, useGame, useLive } from "../live";
import { buzz } from "../live/buzz";
import type { WithId } from "../live/table";
import { rowTitle, type TurnRow, turnNote, turnRows } from "../live/turns";
import { Button, classes, Icon, memo, useKept } from "../ui";

interface TurnsProps {
  view: View;
  encounter: EncounterView;
  own: readonly WithId<HunterView>[];
}

export function Turns({ view, encounter: { turns }, own }: TurnsProps): JSX.Element | null {
  const isFree = useGame().turn_order === "free";
  const [isOpen, setOpen] = useKept("turns-open", false);
  const rows = turnRows(view, isFree);
  const isOwn = (row: TurnRow | undefined) => own.some(({ id }) => id === row?.id);
  const acting = rows.find(({ isCurrent }) => isCurrent);
  const next = rows.find(({ isNext }) => isNext);
  const ownTurn = acting && isOwn(acting) ? acting : undefined;

  useEffect(() => {
    if (ownTurn) buzz();
  }, [ownTurn?.id, turns?.round]);

  if (!turns) return null;
  const now = acting ? (
    <>
      Turn: <HiddenMark of={acting} />
      {acting.name}
    </>
  ) : isFree ? (
    "Who has acted"
  ) : (
    "Turn order"
  );
  return (
    <div class="stack tight">
      <details
        class={classes("turns", ownTurn ? "mine" : isOwn(next) && "next")}
        open={isOpen}
        onToggle={(event) => setOpen(event.currentTarget.open)}
      >
        <summary class="row">
          <span class="grow truncate" aria-live="polite">
            <b>{ownTurn ? `Your turn, ${ownTurn.name}` : now}</b>
            {next && !ownTurn && (
              <span class="turn-next truncate small">
                {isOwn(next) ? (
                  "You’re next"
                ) : (
                  <>
                    Next: <HiddenMark of={next} />
                    {next.name}
                  </>
                )}
              </span>
            )}
          </span>
          {turns.round > 0 && <span class="small">Round {turns.round}</span>}
          <Icon name="down" />
        </summary>
        {isOpen && <TurnList rows={rows} turns={turns} isFree={isFree} />}
      </details>
      {ownTurn && view.room.settings.players_end_turns && (
        <EndTurn round={turns.round} creature={ownTurn.id} />
      )}
    </div>
  );
}

function TurnList(props: { rows: readonly TurnRow[]; turns: TurnsView; isFree: boolean }): JSX.Element {
  const { rows, turns, isFree } = props;
  const list = useRef<HTMLOListElement>(null);
  const fallen = rows.filter(({ isFallen }) => isFallen);

  // Only the list scrolls. `scrollIntoView` would also move the page under the player's thumb.
  useLayoutEffect(() => {
    const row = list.current?.querySelector<HTMLElement>('[aria-current="true"]');
    if (row) list.current?.scrollTo({ top: row.offsetTop - row.offsetHeight });
  }, [turns.current]);

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus. */}
      <ol ref={list} class="turn-rows" aria-label="Turn order" tabIndex={0}>
        {rows
          .filter(({ isFallen }) => !isFallen)
          .map((row) => (
            <Row key={row.id} row={row} note={turnNote(turns, row.id, isFree)} />
          ))}
      </ol>
      {fallen.length > 0 && (
        <p class="turns-fallen truncate muted small">
          {fallen.length} fallen:{" "}
          {fallen.map((row, place) => [place > 0 && ", ", <HiddenMark key={row.id} of={row} />, row.name])}
        </p>
      )}
    </>
  );
}

const Row = memo(({ row, note }: { row: TurnRow; note: string | undefined }): JSX.Element => {
  const { words } = useGame();
  return (
    <li class={classes("row", row.hasActed && "muted")} aria-current={row.isCurrent}>
      <span class="pointer">
        {row.isCurrent && <Icon name="play" />}
        {row.hasActed && <Icon name="check" />}
      </span>
      <span class="grow truncate">
        <HiddenMark of={row} />
        {rowTitle(row)}
      </span>
      <span class="turn-note muted small">{note}</span>
      {row.pace !== undefined && (
        <span class="turn-note small">
          {capitalised(words.initiative)} {row.pace}
        </span>
      )}
    </li>
  );
});

/** Only a GM is sent hidden creatures. It goes before the name, where a long one can't cut it off. */
function HiddenMark({ of }: { of: TurnRow }): JSX.Element | null {
  if (!of.members.every((one) => "hidden" in one && one.hidden)) return null;
  return (
    <span role="img" aria-label="Hidden">
      <Icon name="hidden" />{" "}
    </span>
  );
}

/** It names the turn that is on the screen, so a press that arrives late can never end a later one. */
function EndTurn({ round, creature }: { round: number; creature: string }): JSX.Element {
  const live = useLive();
  const isSending = live.unsettled.value.some(({ type }) => type === "next_turn");
  return (
    <Button
      class="end-turn"
      icon="check"
      busy={isSending}
      onClick={() => live.act({ type: "next_turn", round, creature })}
    >
      End my turn
    </Button>
  );
}
