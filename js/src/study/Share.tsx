// Takes this moment, or the whole study, elsewhere. Python makes the bytes.
import { useState } from "preact/hooks";
import type { Link } from "../link";
import { copyText, download } from "../transfer";

const WAYS = [
  ["py", "Copy as Python", "Code that rebuilds this moment"],
  ["png", "Picture", "This moment, as a PNG"],
  ["svg", "Picture for print", "This moment, as an SVG"],
  ["wormup.json", "Study file", "Every line, note and mark"],
  ["ipynb", "Notebook", "Runs by itself, a section for each note"],
  ["html", "Handout", "One page to print, with the plots"],
] as const;

export function Share({ link }: { link: Link }) {
  const [said, say] = useState("");
  const [code, showCode] = useState("");

  async function share(what: string) {
    say("Waiting for Python…");
    showCode("");
    const { name, buffers, refusal } = await link.ask({ type: "share", what });
    if (!name || !buffers?.[0]) return say(refusal?.text ?? "That did not work.");
    const blob = new Blob([buffers[0] as BlobPart]);
    if (what !== "py") {
      download(blob, name);
      return say(`Downloaded ${name}`);
    }
    const text = await blob.text();
    if (await copyText(text)) return say("Copied. Paste it into any cell.");
    showCode(text);
    say("The browser would not copy it, so here it is.");
  }

  return (
    <div class="wu-share">
      {WAYS.map(([what, name, about]) => (
        <button type="button" aria-label={name} onClick={() => share(what)}>
          <strong>{name}</strong>
          <small>{about}</small>
        </button>
      ))}
      <p role="status">{said}</p>
      {code && <textarea class="wu-field" aria-label="Python" readOnly rows={6} value={code} />}
    </div>
  );
}
