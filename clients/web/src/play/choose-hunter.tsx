/** Claim a Hunter whom the GM has prepared, or make one. */
import type { Command, View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useLive } from "../live";
import { party } from "../live/table";
import { Button, Field, Form, HpText, NAME_LENGTH, Segmented } from "../ui";
import { Stepper } from "./stepper";

const METHODS = [
  ["average", "Average"],
  ["rolled", "Roll"],
  ["known", "I know it"],
] as const;

type Method = (typeof METHODS)[number][0];

interface ChooseHunterProps {
  view: View;
  onDone: (hunter: string) => void;
}

export function ChooseHunter({ view, onDone }: ChooseHunterProps): JSX.Element {
  const live = useLive();
  const free = party(view).filter(({ owner, ally }) => !owner && !ally);
  // Decided once, so that a Hunter added meanwhile doesn't fold away a half-filled form.
  const [making, setMaking] = useState(free.length === 0);
  const claim = async (creature: string) => (await live.act({ type: "claim", creature })) && onDone(creature);
  return (
    <>
      {free.map((hunter) => (
        <Button key={hunter.id} big class="claim" onClick={() => claim(hunter.id)}>
          <span class="grow">Play {hunter.name}</span>
          <HpText of={hunter} />
        </Button>
      ))}
      {making || free.length === 0 ? (
        <NewHunter onDone={onDone} />
      ) : (
        <Button icon="plus" onClick={() => setMaking(true)}>
          Make a new Hunter
        </Button>
      )}
    </>
  );
}

function NewHunter({ onDone }: Pick<ChooseHunterProps, "onDone">): JSX.Element {
  const live = useLive();
  const [name, setName] = useState("");
  const [level, setLevel] = useState("1");
  const [durability, setDurability] = useState("0");
  const [method, setMethod] = useState<Method>("average");
  const [maximum, setMaximum] = useState("");
  const [dice, setDice] = useState("");
  const [busy, setBusy] = useState(false);

  const create = async () => {
    const rolls = method === "rolled" ? dice.match(/\d/g)?.map(Number) : undefined;
    const command: Command = {
      type: "add_hunter",
      name,
      level: Number(level),
      durability: Number(durability),
      owner: live.you.value?.member,
      ...(method === "known" ? { max_hp: Number(maximum) } : { method, rolls }),
    };
    setBusy(true);
    const hunter = (await live.act(command))?.result.creature;
    setBusy(false);
    if (hunter) onDone(hunter);
  };

  return (
    <Form onSubmit={create}>
      <Field label="Hunter’s name" value={name} onValue={setName} maxLength={NAME_LENGTH} required />
      <div class="pair">
        <Stepper label="Level" min={1} value={level} onValue={setLevel} />
        <Stepper label="Durability" value={durability} onValue={setDurability} />
      </div>
      <p class="muted small">Durability is the modifier, such as +2, and not the score.</p>
      <Segmented<Method> label="Maximum HP" options={METHODS} value={method} onValue={setMethod} />
      {method === "known" && (
        <Field label="Your maximum" type="number" min={1} required value={maximum} onValue={setMaximum} />
      )}
      {method === "rolled" && (
        <Field
          label="Your own d8s"
          hint="Leave this empty, and Hitpool rolls for you."
          inputmode="numeric"
          value={dice}
          onValue={setDice}
        />
      )}
      <Button type="submit" big variant="primary" disabled={busy}>
        Create Hunter
      </Button>
    </Form>
  );
}
