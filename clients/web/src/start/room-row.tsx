/** One of the host's rooms. The host key opens any of them as its GM, so a lost GM link loses nothing. */

import type { Api, RoomName } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { rememberedSeat, storage } from "../live/seat";
import {
  Button,
  confirm,
  Dialog,
  Field,
  Form,
  IconButton,
  NAME_LENGTH,
  type ShowError,
  toastError,
  useDraft,
} from "../ui";
import { gmToken } from "./gm-token";
import { lastPlayed } from "./last-played";
import { openConsole } from "./open-console";

interface RoomProps {
  api: Api;
  of: RoomName;
  onChanged: () => Promise<void>;
}

export function RoomRow(props: RoomProps): JSX.Element {
  const { api, onChanged } = props;
  const { room, name, last_played } = props.of;
  const [renaming, setRenaming] = useState(false);

  const open = () =>
    gmToken({
      server: new URL(".", location.href),
      host: api,
      room,
      remembered: rememberedSeat("gm", room),
      storage: storage(),
    }).then((token) => openConsole(room, token), toastError);
  const remove = async (): Promise<void> => {
    const text = "Its party, encounters and log are deleted for everyone. This cannot be undone.";
    if (await confirm({ title: `Delete ${name}?`, text, yes: "Delete room", danger: true })) {
      await api.deleteRoom(room).then(onChanged, toastError);
    }
  };

  return (
    <li class="row tight">
      <div class="grow">
        <b>{name}</b>
        <p class="muted small">{lastPlayed(last_played)}</p>
      </div>
      <Button aria-label={`Open ${name}`} onClick={open}>
        Open
      </Button>
      <IconButton icon="edit" label={`Rename ${name}`} onClick={() => setRenaming(true)} />
      <IconButton icon="trash" label={`Delete ${name}`} onClick={remove} />
      {renaming && <Rename {...props} onClose={() => setRenaming(false)} />}
    </li>
  );
}

function Rename({ api, of, onChanged, onClose }: RoomProps & { onClose: () => void }): JSX.Element {
  const draft = useDraft({ name: of.name }, `rename:${of.room}`);
  const rename = async (showError: ShowError): Promise<void> => {
    try {
      if (draft.edits.name !== undefined) await api.renameRoom(of.room, draft.edits.name);
    } catch (error) {
      if (!showError(error as Error)) toastError(error);
      return;
    }
    await onChanged();
    draft.reset();
    onClose();
  };
  return (
    <Dialog title={`Rename ${of.name}`} onClose={onClose}>
      <Form onSubmit={rename}>
        <Field
          name="name"
          label="New name"
          required
          maxLength={NAME_LENGTH}
          autofocus
          {...draft.bind("name")}
        />
        <Button type="submit" variant="primary">
          Rename
        </Button>
      </Form>
    </Dialog>
  );
}
