/** From a scanned code to a seat: a name for a newcomer, one tap for someone who has played here before. */
import { Api, type Lobby, randomId, type Seat } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { deviceName, linkSecret, roomId, serverUrl } from "../live/seat";
import { Button, Failure, Field, Form, Loading, Masthead, NAME_LENGTH, Notice } from "../ui";
import { isSecretRejected, openSeat, resumeSeatOrFetchLobby } from "./open-seat";
import { useSeatRequest, Waiting } from "./waiting";

export function JoinPage(): JSX.Element {
  const invite = linkSecret("invite");
  const [lobby, setLobby] = useState<Lobby>();
  const [failure, setFailure] = useState<Error>();
  useEffect(() => void resumeSeatOrFetchLobby(invite).then(setLobby, setFailure), [invite]);
  return (
    <div class="join stack">
      <Masthead />
      <main class="stack">
        {lobby && invite ? (
          <Welcome lobby={lobby} invite={invite} />
        ) : failure ? (
          <JoinFailure failure={failure} />
        ) : (
          <Loading>Finding your table…</Loading>
        )}
      </main>
    </div>
  );
}

function JoinFailure({ failure }: { failure: Error }): JSX.Element {
  return isSecretRejected(failure) ? (
    <Failure title="This invite doesn’t work">
      It has been replaced, or part of the link is missing. Ask the GM to show the QR code again.
    </Failure>
  ) : (
    <Failure title="No answer" action={<Button onClick={() => location.reload()}>Try again</Button>}>
      {failure.message}
    </Failure>
  );
}

function Welcome({ lobby, invite }: { lobby: Lobby; invite: string }): JSX.Element {
  const [name, setName] = useState("");
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  const [request, setRequest] = useSeatRequest();
  // The same id for each try at one name, so a lost answer makes no second member.
  const newcomer = useMemo(() => ({ invite, name, id: randomId() }), [invite, name]);
  const seatWithSameName = lobby.seats.find((seat) => seat.name.toLowerCase() === name.trim().toLowerCase());
  const api = new Api(serverUrl());

  const attempt = (step: () => Promise<void>) => {
    setBusy(true);
    setProblem(undefined);
    step().catch((error: Error) => {
      setProblem(error.message);
      setBusy(false);
    });
  };
  const join = () => attempt(async () => openSeat((await api.join(roomId(), newcomer)).token));
  const ask = (seat: Seat) =>
    attempt(async () => {
      const { token } = await api.requestSeat(roomId(), { invite, member: seat.member, label: deviceName() });
      setRequest({ name: seat.name, token });
      setBusy(false);
    });

  if (request) {
    const leave = (reason?: string) => {
      setRequest(undefined);
      setProblem(reason);
    };
    return <Waiting request={request} onLeave={leave} />;
  }
  return (
    <>
      <div>
        <p class="eyebrow">You’re invited to</p>
        <h1>{lobby.name}</h1>
      </div>
      <div role="alert">{problem && <Notice tone="damage">{problem}</Notice>}</div>
      <Form class="card stack" onSubmit={join}>
        <Field
          label="Your name"
          hint={
            seatWithSameName
              ? `${seatWithSameName.name} has a seat already. If that’s you, use the button below.`
              : "Your own, not your Hunter’s. That comes next."
          }
          value={name}
          onValue={setName}
          maxLength={NAME_LENGTH}
          autocomplete="given-name"
          enterkeyhint="go"
          required
        />
        <Button type="submit" variant="primary" big disabled={busy}>
          Join the table
        </Button>
      </Form>
      {lobby.seats.length > 0 && (
        <section class="stack">
          <h2>Played here before?</h2>
          <p class="muted">Pick your name, and the GM will give you your seat back.</p>
          <div class="row wrap">
            {lobby.seats.map((seat) => (
              <Button key={seat.member} disabled={busy} onClick={() => ask(seat)}>
                I’m {seat.name}
              </Button>
            ))}
          </div>
        </section>
      )}
    </>
  );
}
