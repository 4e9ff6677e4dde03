import type { ComponentProps, JSX } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "./button";
import { useWaiting } from "./waiting";

/** Opens the device's file chooser. Any file may be chosen, as its content decides what it is. */
export function FileButton({
  onFile,
  ...rest
}: ComponentProps<typeof Button> & { onFile: (file: File) => unknown }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [reading, read] = useWaiting();
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.[0];
    // The input is emptied, because choosing the same file again, after correcting it, would otherwise raise
    // no event.
    currentTarget.value = "";
    if (file) read(() => onFile(file));
  };
  return (
    <>
      <Button icon="upload" busy={reading} {...rest} onClick={() => input.current?.click()} />
      {/* Backing out of the chooser raises `cancel`, which would close a dialog around it. */}
      <input ref={input} type="file" hidden onChange={take} onCancel={(event) => event.stopPropagation()} />
    </>
  );
}
