/** From a scanned code to a seat: a name for a newcomer, one tap for someone who has played here before. */
import type { Lobby, Seat } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { deviceName, linkSecret, roomId, serverUrl, storage } from "../live/seat";
import { Button, Failure, Loading, Masthead, Problem } from "../ui";
import { Entrance, isSecretRejected } from "./entrance";
import { resumeSeatOrFetchLobby } from "./open-seat";
import { Waiting } from "./waiting";
import { Welcome } from "./welcome";

const entrance = new Entrance(serverUrl(), roomId(), deviceName(), storage());

export function JoinPage(): JSX.Element {
  return (
    <div class="join stack">
      <Masthead />
      <main class="stack">
        <Step />
      </main>
    </div>
  );
}

function Step(): JSX.Element {
  const invite = linkSecret("invite");
  const [lobby, setLobby] = useState<Lobby>();
  const [failure, setFailure] = useState<Error>();
  const [requested, setRequested] = useState(entrance.requested);
  const [whyRequestEnded, setWhyRequestEnded] = useState<string>();
  useEffect(() => void resumeSeatOrFetchLobby(invite).then(setLobby, setFailure), [invite]);

  // An open request needs no lobby, so it goes on even if the invite has been replaced since.
  if (requested) {
    const end = (reason?: string) => {
      setRequested(undefined);
      setWhyRequestEnded(reason);
    };
    return <Waiting entrance={entrance} seat={requested} onEnd={end} />;
  }
  if (!lobby || !invite)
    return failure ? <JoinFailure failure={failure} /> : <Loading>Finding your table…</Loading>;

  const ask = (seat: Seat) => {
    entrance.ask(invite, seat);
    setRequested(entrance.requested);
  };
  return (
    <>
      <div>
        <p class="eyebrow">You’re invited to</p>
        <h1>{lobby.name}</h1>
      </div>
      {whyRequestEnded && <Problem>{whyRequestEnded}</Problem>}
      <Welcome entrance={entrance} invite={invite} seats={lobby.seats} onLobby={setLobby} onAsk={ask} />
    </>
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
