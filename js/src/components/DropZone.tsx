// A place to drop files, or to choose them. They go to Python in pieces, one after another.
import { useRef, useState } from "preact/hooks";
import { blobAsBase64 } from "../browser/base64";
import type { Reply, SendFileIntent } from "../protocol";
import { useSay } from "../words";
import { button } from "./buttons";

/** Bytes. In base64, a piece has to fit in one of a room's messages. */
const PIECE = 42_000;

interface Props {
  words: string;
  choose: string;
  several?: boolean;
  send(piece: SendFileIntent): Promise<Reply>;
}

export function DropZone({ words, choose, several, send }: Props) {
  const say = useSay();
  const input = useRef<HTMLInputElement>(null);
  const [share, setShare] = useState<number | null>(null);
  const [faults, setFaults] = useState<string[]>([]);
  const [over, setOver] = useState(false);

  /** Why the file did not get there, if it did not. */
  async function sendOne(file: File, more: boolean, sent: (bytes: number) => void) {
    const { name, size } = file;
    for (let offset = 0; offset < size || !offset; offset += PIECE) {
      const data = await blobAsBase64(file.slice(offset, offset + PIECE));
      const reply = await send({ type: "file", name: name.slice(-300), size, offset, data, more });
      if (reply.refusal) return reply.refusal.text;
      if (reply.stale || reply.error) return say("{file} could not be read.", { file: name });
      sent(Math.min(PIECE, size - offset));
    }
    return "";
  }

  async function take(list?: FileList | null) {
    // The largest is the likeliest to be refused, and the last has to arrive for all to be marked.
    const files = [...(list ?? [])].sort((a, b) => b.size - a.size);
    if (share !== null || !files.length) return;
    const [total, found] = [files.reduce((sum, { size }) => sum + size, 1), [] as string[]];
    let done = 0;
    setShare(0);
    for (const file of files) {
      const fault = await sendOne(file, file !== files.at(-1), (bytes) => {
        done += bytes;
        setShare(done / total);
      });
      if (fault) found.push(fault);
    }
    setFaults(found);
    setShare(null);
  }

  // JupyterLab would otherwise take the files for itself.
  const keep = (event: DragEvent, isOver: boolean) => {
    event.preventDefault();
    event.stopPropagation();
    setOver(isOver);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: its button does the same
    <div
      class="wu-drop"
      data-over={over}
      onDragEnter={(event) => keep(event, true)}
      onDragOver={(event) => keep(event, true)}
      onDragLeave={(event) => keep(event, false)}
      onDrop={(event) => {
        keep(event, false);
        void take(event.dataTransfer?.files);
      }}
    >
      <input
        ref={input}
        type="file"
        hidden
        multiple={several}
        onChange={({ currentTarget }) => {
          void take(currentTarget.files);
          currentTarget.value = "";
        }}
      />
      <span>{words}</span>
      {share === null ? (
        button(choose, () => input.current?.click())
      ) : (
        <progress value={share} aria-label={words} />
      )}
      {faults.map((fault) => (
        <p role="alert">{fault}</p>
      ))}
    </div>
  );
}
