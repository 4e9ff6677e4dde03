/** A request for an old seat. It outlasts a reload, since the GM may take a while to look. */
import { Api } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { roomId, serverUrl, storage, store } from "../live/seat";
import { Button, Empty } from "../ui";
import { isSecretRejected, openSeat } from "./open-seat";

const ASK_EVERY_MS = 1_000;

interface Request {
  name: string;
  token: string;
}

function keep(request: Request | undefined): void {
  store(storage("sessionStorage"), `hitpool:request:${roomId()}`, request ? JSON.stringify(request) : "");
}

export function useSeatRequest(): [Request | undefined, (request: Request | undefined) => void] {
  const [request, setRequest] = useState<Request | undefined>(() => {
    const kept = storage("sessionStorage")?.getItem(`hitpool:request:${roomId()}`);
    return kept ? JSON.parse(kept) : undefined;
  });
  return [
    request,
    (next) => {
      keep(next);
      setRequest(next);
    },
  ];
}

export function Waiting(props: { request: Request; onLeave: (reason?: string) => void }): JSX.Element {
  const { request, onLeave } = props;
  useEffect(() => {
    let waiting = true;
    const api = new Api(serverUrl(), request.token);
    const ask = async () => {
      // Any other failure is the network's, and the next try may get through.
      const status = await api.seatStatus(roomId()).then(
        (answer) => answer.status,
        (error) => (isSecretRejected(error) ? "declined" : "waiting"),
      );
      if (!waiting) return;
      if (status === "waiting") setTimeout(ask, ASK_EVERY_MS);
      else if (status === "declined")
        onLeave("The GM didn’t approve that. Ask them, or join under a new name.");
      else {
        keep(undefined);
        openSeat(request.token);
      }
    };
    void ask();
    return () => {
      waiting = false;
    };
  }, [request, onLeave]);
  return (
    <div role="status">
      <Empty
        icon="people"
        title="Waiting for the GM"
        action={<Button onClick={() => onLeave()}>Go back</Button>}
      >
        They have been asked whether this is {request.name}. Once they agree, your seat opens by itself.
      </Empty>
    </div>
  );
}
