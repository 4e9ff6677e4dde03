/** "I'm Amy": a device that asks for a seat gets nothing until a GM says yes. */

import type { GmMemberView } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, Check, Notice } from "../../ui";
import { useRoom } from "../room";

export function SeatRequests(): JSX.Element {
  const { view, live } = useRoom();
  return (
    <>
      {Object.entries(view.members).flatMap(([id, member]) =>
        (member.seat_requests ?? []).map((request) => (
          <SeatRequest
            key={request.token_id}
            member={member}
            online={live.online.value.includes(id)}
            {...request}
          />
        )),
      )}
    </>
  );
}

function SeatRequest(props: {
  member: GmMemberView;
  online: boolean;
  token_id: string;
  label: string;
}): JSX.Element {
  const { act } = useRoom();
  const { token_id } = props;
  const { name, tokens } = props.member;
  const [sign_out_others, setSignOutOthers] = useState(false);
  return (
    <Notice
      icon="people"
      action={
        <div class="row wrap">
          {tokens.length > 0 && (
            <Check
              label={
                tokens.length > 1 ? `Sign out the ${tokens.length} old devices` : "Sign out the old device"
              }
              value={sign_out_others}
              onValue={setSignOutOthers}
            />
          )}
          <div class="row">
            <Button
              variant="primary"
              aria-label={`Let in as ${name}`}
              onClick={() => act({ type: "approve_seat", token_id, sign_out_others })}
            >
              Let in
            </Button>
            <Button onClick={() => act({ type: "revoke_token", token_id })}>Turn down</Button>
          </div>
        </div>
      }
    >
      <b>“I’m {name}”</b> <span class="muted">({props.label})</span>{" "}
      {props.online ? `${name} is already online on another device.` : `${name} is not online now.`}
    </Notice>
  );
}
