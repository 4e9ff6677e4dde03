/** Who has a seat, who is online, and what each may do. */

import type { GmMemberView, Words } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useGame } from "../../live";
import { Button, Check, Chip, confirm, Dialog, IconButton, Segmented } from "../../ui";
import { DismissAllHits } from "../fight/approval";
import { closeDialog, openDialog } from "../navigation";
import { type Creature, type Room, useRoom } from "../room";
import { DeviceLine, Devices, signOutHere, useDevices } from "./devices";
import { InviteDialog } from "./invite";

const ROLES = { player: "Player", monster_player: "Monster player", gm: "GM" };
type Role = keyof typeof ROLES;

function whatRoleMay(role: Role, words: Words): string {
  return {
    player: `Runs their own ${words.characters}, and damages the enemies that they see.`,
    monster_player: "A player who also pays for hits and spends the pool in Collective HP.",
    gm: "Sees every secret, and can do all that you can.",
  }[role];
}

function huntersOf(member: string, { present }: Room): Creature[] {
  return present.filter((creature) => creature.kind === "hunter" && creature.owner === member);
}

function TrustInvite(): JSX.Element {
  const { view, act } = useRoom();
  return (
    <div>
      <Check
        label="Let returning players in without asking me"
        value={view.room.settings.trust_invite ?? false}
        onValue={(trust_invite) => act({ type: "set_settings", trust_invite })}
      />
      <p class="muted small">Anybody with the invite can then take any player’s seat, but never a GM’s.</p>
    </div>
  );
}

export function PeoplePanel(): JSX.Element {
  const room = useRoom();
  const { online, you } = room.live;
  const devices = useDevices();
  const members = Object.entries(room.view.members).sort(([, a], [, b]) => a.name.localeCompare(b.name));
  return (
    <>
      <ul class="rows" aria-label="Members">
        {members.map(([id, { name, role, tokens }]) => (
          <li key={id} class="member">
            <div class="row tight">
              <div class="grow">
                <p class="truncate">
                  <b>{name}</b> {id === you.value?.member && <span class="muted">(you)</span>}
                </p>
                <p class="truncate muted small">
                  {[ROLES[role], ...huntersOf(id, room).map((hunter) => hunter.name)].join(" · ")}
                </p>
              </div>
              {online.value.includes(id) ? <Chip tone="heal">Online</Chip> : <Chip>Offline</Chip>}
              <IconButton
                icon="sliders"
                label={`Manage ${name}`}
                onClick={() => openDialog(<MemberDialog id={id} />)}
              />
            </div>
            {tokens.map(({ token_id, label }) => (
              <DeviceLine key={token_id} device={devices.get(token_id)} fallback={label} />
            ))}
          </li>
        ))}
      </ul>
      <Button icon="qr" onClick={() => openDialog(<InviteDialog />)}>
        Invite players
      </Button>
      <TrustInvite />
      <Button variant="quiet" onClick={() => signOutHere(room.live)}>
        Sign out of this device…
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
  const { words, mechanics } = useGame();
  const roles = (Object.keys(ROLES) as Role[]).filter(
    (role) => role !== "monster_player" || role === member.role || mechanics.includes("collective"),
  );
  const isOnlyGm = Object.entries(room.view.members).every(
    ([other, { role }]) => other === id || role !== "gm",
  );
  const setRole = async (role: Role): Promise<void> => {
    const question = {
      title: `Make ${member.name} a GM?`,
      text: whatRoleMay("gm", words),
      yes: "Make them a GM",
    };
    if (role !== "gm" || (await confirm(question))) await act({ type: "set_role", member: id, role });
  };
  const remove = async (): Promise<void> => {
    const text = `Their devices are signed out. Their ${words.characters} stay in the party, free to claim.`;
    const agreed = await confirm({ title: `Remove ${member.name}?`, text, yes: "Remove", danger: true });
    if (agreed && (await act({ type: "remove_member", member: id }))) closeDialog();
  };
  return (
    <>
      {!isOnlyGm && (
        <Segmented
          label="Role"
          hint={whatRoleMay(member.role, words)}
          options={roles.map((role) => [role, ROLES[role]])}
          value={member.role}
          onValue={setRole}
        />
      )}
      {huntersOf(id, room).map((hunter) => (
        <div key={hunter.id} class="row">
          <p class="grow">
            Runs <b>{hunter.name}</b>
          </p>
          <Button
            aria-label={`Free ${hunter.name}`}
            title={`Let somebody else claim this ${words.character}`}
            onClick={() => act({ type: "edit_creature", creature: hunter.id, owner: null })}
          >
            Free
          </Button>
        </div>
      ))}
      <DismissAllHits ids={room.fight?.hits.filter((hit) => room.view.hits[hit]?.by === id) ?? []} />
      <Devices id={id} member={member} />
      {!isOnlyGm && (
        <Button variant="danger" icon="trash" onClick={remove}>
          Remove from the room
        </Button>
      )}
    </>
  );
}
