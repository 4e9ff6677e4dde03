/** The host's rooms. The host key opens any of them as its GM, so a lost GM link loses nothing. */

import { Api, HitpoolError, type RoomName } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { rememberedSeat } from "../live";
import {
  Button,
  confirm,
  Failure,
  Field,
  FileButton,
  Form,
  IconButton,
  Loading,
  NAME_LENGTH,
  Problem,
  toastError,
} from "../ui";

/**
 * The address is relative, so that the GM stays on the host that already works for them, which the server's
 * public address may not.
 */
function openConsole(room: string, token: string): void {
  location.assign(`gm/${encodeURIComponent(room)}#${new URLSearchParams({ token })}`);
}

/**
 * Reuses the GM's token that this browser has kept, if it still works, so that each visit doesn't add another
 * device to the seat.
 */
async function gmToken(host: Api, room: string): Promise<string> {
  const kept = rememberedSeat("gm", room);
  const seat =
    kept && (await new Api(new URL(".", location.href), kept).snapshot(room).catch(() => undefined));
  if (seat && seat.you.role === "gm") return kept;
  return (await host.createToken(room, { label: "Start page" })).token;
}

export function Rooms({ api, onRefused }: { api: Api; onRefused: () => void }): JSX.Element {
  const [rooms, setRooms] = useState<RoomName[] | Error>();
  const load = (): Promise<void> =>
    api.listRooms().then(
      (list) => setRooms(list.rooms),
      (error: Error) =>
        error instanceof HitpoolError && ["unauthorized", "forbidden"].includes(error.code)
          ? onRefused()
          : setRooms(error),
    );
  useEffect(() => void load(), [api]);

  const remove = async ({ room, name }: RoomName): Promise<void> => {
    const text = "Its party, encounters and log are deleted for everyone. This cannot be undone.";
    if (await confirm({ title: `Delete ${name}?`, text, yes: "Delete room", danger: true })) {
      await api.deleteRoom(room).then(load, toastError);
    }
  };

  if (!rooms) return <Loading>Looking for your rooms…</Loading>;
  if (rooms instanceof Error) {
    return (
      <Failure title="Your rooms didn’t load" action={<Button onClick={load}>Try again</Button>}>
        {rooms.message}
      </Failure>
    );
  }
  return (
    <>
      {rooms.length > 0 && (
        <section class="card stack">
          <h2>Your rooms</h2>
          <ul class="rooms">
            {rooms.map((each) => (
              <li key={each.room} class="row">
                <b class="grow">{each.name}</b>
                <Button
                  aria-label={`Open ${each.name}`}
                  onClick={() =>
                    gmToken(api, each.room).then((token) => openConsole(each.room, token), toastError)
                  }
                >
                  Open
                </Button>
                <IconButton icon="trash" label={`Delete ${each.name}`} onClick={() => remove(each)} />
              </li>
            ))}
          </ul>
        </section>
      )}
      <NewRoom api={api} first={rooms.length === 0} />
      <Restore api={api} />
    </>
  );
}

function NewRoom({ api, first }: { api: Api; first: boolean }): JSX.Element {
  const [name, setName] = useState("");
  const [busy, setBusy] = useState(false);
  const create = async (): Promise<void> => {
    setBusy(true);
    await api.createRoom(name).then((made) => openConsole(made.room, made.token), toastError);
    setBusy(false);
  };
  return (
    <Form class="card stack" onSubmit={create}>
      <h2>{first ? "Make your first room" : "Make a room"}</h2>
      <p class="muted">A room keeps one group’s party, encounters and log from week to week.</p>
      <div class="row entry">
        <Field
          class="grow"
          label="Room name"
          placeholder="Thursday night"
          required
          maxLength={NAME_LENGTH}
          autofocus={first}
          value={name}
          onValue={setName}
        />
        <Button type="submit" variant="primary" disabled={busy}>
          Make room
        </Button>
      </div>
    </Form>
  );
}

function Restore({ api }: { api: Api }): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const [busy, setBusy] = useState(false);
  const restore = async (file: File): Promise<void> => {
    setProblem(undefined);
    setBusy(true);
    await api.restoreRoom(file).then(
      (made) => openConsole(made.room, made.token),
      (error: Error) => setProblem(`${file.name}: ${error.message}`),
    );
    setBusy(false);
  };
  return (
    <section class="card stack">
      <div class="row wrap">
        <div class="grow stack tight">
          <h2>Have a backup?</h2>
          <p class="muted">It opens as a new room. No other room is changed.</p>
        </div>
        <FileButton disabled={busy} onFile={restore}>
          {busy ? "Restoring…" : "Restore"}
        </FileButton>
      </div>
      {problem && <Problem>{problem}</Problem>}
    </section>
  );
}
