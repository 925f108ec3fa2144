// Takes this moment, or the whole study, elsewhere. Python makes the bytes.
import { useState } from "preact/hooks";
import { copyText, download, fromBase64 } from "../browser/transfer";
import type { Format } from "../protocol";
import type { Connection } from "../transport/connection";

const WAYS = [
  ["py", "Copy as Python", "Code that rebuilds this moment"],
  ["png", "Picture", "This moment, as a PNG"],
  ["svg", "Picture for print", "This moment, as an SVG"],
  ["wormup.json", "Study file", "Every line, note and mark"],
  ["ipynb", "Notebook", "Runs by itself, a section for each note"],
  ["html", "Handout", "One page to print, with the plots"],
] as const;

export function Share({ connection }: { connection: Connection }) {
  const [said, say] = useState("");
  const [code, showCode] = useState("");

  async function share(what: Format) {
    say("Waiting for Python…");
    showCode("");
    const { download: file, refusal } = await connection.ask({ type: "share", what });
    if (!file) return say(refusal?.text ?? "That did not work.");
    if (what !== "py") {
      download(file);
      return say(`Downloaded ${file.name}`);
    }
    const text = await fromBase64(file.data).text();
    if (await copyText(text)) return say("Copied. Paste it into any cell.");
    showCode(text);
    say("The browser would not copy it, so here it is.");
  }

  return (
    <div class="wu-share">
      {WAYS.filter(([what]) => connection.view.settings.formats.includes(what)).map(
        ([what, name, about]) => (
          <button type="button" aria-description={about} onClick={() => share(what)}>
            <strong>{name}</strong>
            <small aria-hidden="true">{about}</small>
          </button>
        ),
      )}
      <p role="status">{said}</p>
      {code && <textarea class="wu-field" aria-label="Python" readOnly rows={6} value={code} />}
    </div>
  );
}
