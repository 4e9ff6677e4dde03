/** Who has a seat, who is online, and what each may do. */

import type { GmMemberView, TokenMade } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, Chip, CopyLink, confirm, Dialog, IconButton, Segmented, toastError } from "../../ui";
import { closeDialog, openDialog } from "../navigation";
import { type Creature, type Room, useRoom } from "../room";
import { InviteDialog } from "./invite";

const ROLES = {
  player: { label: "Player", may: "Runs their own Hunters, and damages the enemies that they see." },
  monster_player: {
    label: "Monster player",
    may: "A player who also pays for hits and spends the pool in Collective HP.",
  },
  gm: { label: "GM", may: "Sees every secret, and can do all that you can." },
};
type Role = keyof typeof ROLES;

function huntersOf(member: string, { present }: Room): Creature[] {
  return present.filter((creature) => creature.kind === "hunter" && creature.owner === member);
}

export function PeoplePanel(): JSX.Element {
  const room = useRoom();
  const { online, you } = room.live;
  const members = Object.entries(room.view.members).sort(([, a], [, b]) => a.name.localeCompare(b.name));
  return (
    <>
      <ul class="rows" aria-label="Members">
        {members.map(([id, { name, role }]) => (
          <li key={id} class="row tight">
            <div class="grow">
              <p class="truncate">
                <b>{name}</b> {id === you.value?.member && <span class="muted">(you)</span>}
              </p>
              <p class="truncate muted small">
                {[ROLES[role].label, ...huntersOf(id, room).map((hunter) => hunter.name)].join(" · ")}
              </p>
            </div>
            {online.value.includes(id) ? <Chip tone="heal">Online</Chip> : <Chip>Offline</Chip>}
            <IconButton
              icon="sliders"
              label={`Manage ${name}`}
              onClick={() => openDialog(<MemberDialog id={id} />)}
            />
          </li>
        ))}
      </ul>
      <Button icon="qr" onClick={() => openDialog(<InviteDialog />)}>
        Invite players
      </Button>
    </>
  );
}

function MemberDialog({ id }: { id: string }): JSX.Element {
  const member = useRoom().view.members[id];
  return (
    <Dialog title={member?.name ?? "Seat"} onClose={closeDialog}>
      {member ? <Seat id={id} member={member} /> : <p>This seat has been removed.</p>}
    </Dialog>
  );
}

function Seat({ id, member }: { id: string; member: GmMemberView }): JSX.Element {
  const room = useRoom();
  const { act } = room;
  const setRole = async (role: Role): Promise<void> => {
    const question = { title: `Make ${member.name} a GM?`, text: ROLES.gm.may, yes: "Make them a GM" };
    if (role !== "gm" || (await confirm(question))) await act({ type: "set_role", member: id, role });
  };
  const remove = async (): Promise<void> => {
    const text = "Their devices are signed out. Their Hunters stay in the party, free to claim.";
    const agreed = await confirm({ title: `Remove ${member.name}?`, text, yes: "Remove", danger: true });
    if (agreed && (await act({ type: "remove_member", member: id }))) closeDialog();
  };
  return (
    <>
      <Segmented
        label="Role"
        hint={ROLES[member.role].may}
        options={Object.entries(ROLES).map(([role, { label }]) => [role as Role, label])}
        value={member.role}
        onValue={setRole}
      />
      {huntersOf(id, room).map((hunter) => (
        <div key={hunter.id} class="row">
          <p class="grow">
            Runs <b>{hunter.name}</b>
          </p>
          <Button
            aria-label={`Free ${hunter.name}`}
            title="Let somebody else claim this Hunter"
            onClick={() => act({ type: "edit_creature", creature: hunter.id, owner: null })}
          >
            Free
          </Button>
        </div>
      ))}
      <Devices id={id} member={member} />
      <Button variant="danger" icon="trash" onClick={remove}>
        Remove from the room
      </Button>
    </>
  );
}

function Devices({ id, member }: { id: string; member: GmMemberView }): JSX.Element {
  const { act, live } = useRoom();
  const [made, setMade] = useState<TokenMade>();
  const revoke = async (token_id: string, label: string) => {
    const text =
      id === live.you.value?.member
        ? "If that is this device, you will need the start page to get back in."
        : "Its link stops working. The seat and its Hunters stay.";
    return (
      (await confirm({ title: `Sign out “${label}”?`, text, yes: "Sign it out", danger: true })) &&
      act({ type: "revoke_token", token_id })
    );
  };
  return (
    <section class="divided stack">
      <h3>Devices</h3>
      <ul class="rows" aria-label="Devices">
        {member.tokens.map(({ token_id, label }) => (
          <li key={token_id} class="row">
            <span class="grow">{label}</span>
            <Button variant="quiet" aria-label={`Sign out ${label}`} onClick={() => revoke(token_id, label)}>
              Sign out
            </Button>
          </li>
        ))}
      </ul>
      {made && member.tokens.some(({ token_id }) => token_id === made.token_id) ? (
        <>
          <CopyLink label={`Link to the seat of ${member.name}`} link={made.link} qr={made.qr} />
          <p class="muted small">Whoever opens this link is {member.name}. Share it with nobody else.</p>
        </>
      ) : (
        <Button
          icon="link"
          onClick={() =>
            live.api
              .createToken(live.room, { member: id, label: `Device ${member.tokens.length + 1}` })
              .then(setMade, toastError)
          }
        >
          Link for another device
        </Button>
      )}
    </section>
  );
}
