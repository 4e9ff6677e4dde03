/** "I'm Amy": a device that asks for a seat gets nothing until a GM says yes. */

import type { JSX } from "preact";
import { Button, Notice } from "../../ui";
import { useRoom } from "../room";

export function SeatRequests(): JSX.Element {
  const { view, act, live } = useRoom();
  return (
    <>
      {Object.entries(view.members).flatMap(([id, { name, seat_requests = [] }]) =>
        seat_requests.map(({ token_id, label }) => (
          <Notice
            key={token_id}
            icon="people"
            action={
              <div class="row">
                <Button
                  variant="primary"
                  aria-label={`Let in as ${name}`}
                  onClick={() => act({ type: "approve_seat", token_id })}
                >
                  Let in
                </Button>
                <Button onClick={() => act({ type: "revoke_token", token_id })}>Turn down</Button>
              </div>
            }
          >
            <b>“I’m {name}”</b> <span class="muted">({label})</span>
            {live.online.value.includes(id) && ` ${name} is already online on another device.`}
          </Notice>
        )),
      )}
    </>
  );
}
