/** Importing, in three steps: a file, its preview, and what arrived. Nothing is stored before the third. */

import { type Ack, type ImportPreview, randomId } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Dialog, FileButton, Form, Loading, NAME_LENGTH, Problem, TextArea } from "../../ui";
import { closeDialog, openDialog } from "../navigation";
import { useRoom } from "../room";
import { Columns, type ReadOptions, Skipped } from "./columns";
import { Picker } from "./picker";
import { ImportResult } from "./result";
import "./import.css";

export function showImport(file?: Blob): void {
  openDialog(<ImportDialog key={randomId()} file={file} />);
}

export function ImportButton(): JSX.Element {
  return (
    <Button icon="upload" onClick={() => showImport()}>
      Import
    </Button>
  );
}

function ImportDialog({ file }: { file: Blob | undefined }): JSX.Element {
  const [done, setDone] = useState<Ack>();
  return (
    <Dialog title={done ? "Imported" : "Import"} wide={file && !done} onClose={closeDialog}>
      {done ? <ImportResult ack={done} /> : file ? <Preview file={file} onDone={setDone} /> : <Chooser />}
    </Dialog>
  );
}

function Chooser(): JSX.Element {
  const [text, setText] = useState("");
  return (
    <>
      <p class="muted">
        A spreadsheet (CSV or Excel), or a file from Improved Initiative, Shieldmaiden or Foundry. You see a
        preview first.
      </p>
      <FileButton variant="primary" onFile={showImport}>
        Choose a file
      </FileButton>
      <Form class="divided stack" onSubmit={() => showImport(new Blob([text]))}>
        <TextArea
          label="Or paste cells, with their headers"
          placeholder={"Name\tHP\nGhoul\t22"}
          required
          autofocus
          value={text}
          onValue={setText}
        />
        <Button type="submit">Preview</Button>
      </Form>
    </>
  );
}

function Preview({ file, onDone }: { file: Blob; onDone: (ack: Ack) => void }): JSX.Element {
  const { api, room } = useRoom().live;
  const [readOptions, setReadOptions] = useState<ReadOptions>({ mapping: {} });
  const [read, setRead] = useState<{ preview: ImportPreview; readOptions: ReadOptions }>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    let wanted = true;
    setProblem(undefined);
    api.previewImport(room, file, readOptions).then(
      (preview) => wanted && setRead({ preview, readOptions }),
      (error: Error) => wanted && setProblem(error.message),
    );
    return () => {
      wanted = false;
    };
  }, [readOptions]);

  const name = file instanceof File ? file.name : undefined;
  if (!read && !problem) return <Loading>Reading {name ?? "the cells"}…</Loading>;
  if (!read) {
    return (
      <>
        <Problem>{name ? `${name}: ${problem}` : problem}</Problem>
        <Chooser />
      </>
    );
  }
  const { preview } = read;
  const trouble = problem ?? preview.problem;
  return (
    <>
      <p class="muted">
        {name ?? "Pasted"} · {preview.format}
      </p>
      {trouble && <Problem>{trouble}</Problem>}
      <div>
        <Columns preview={preview} readOptions={readOptions} onReadOptions={setReadOptions} />
        <Skipped rows={preview.skipped} open={preview.rows.length === 0} />
      </div>
      {preview.rows.length > 0 ? (
        <Picker
          // The key resets the GM's choices when the sheet or the columns change, because the rows are then
          // different ones.
          key={JSON.stringify(read.readOptions)}
          rows={preview.rows}
          name={name?.replace(/\.\w+$/, "").slice(0, NAME_LENGTH) ?? ""}
          stale={read.readOptions !== readOptions}
          onDone={onDone}
        />
      ) : (
        <Button onClick={() => showImport()}>Try another file</Button>
      )}
    </>
  );
}
