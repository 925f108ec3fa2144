// Takes this moment, or the whole study, elsewhere. Python makes the bytes.

import { useState } from "preact/hooks";
import { fromBase64 } from "../browser/base64";
import { copyText } from "../browser/clipboard";
import { download } from "../browser/download";
import type { Format } from "../protocol";
import type { Connection } from "../transport/connection";
import { phrase, useSay } from "../words";

const WAYS = [
  ["py", phrase("Copy as Python"), phrase("Code that rebuilds this moment")],
  ["png", phrase("Picture"), phrase("This moment, as a PNG")],
  ["svg", phrase("Picture for print"), phrase("This moment, as an SVG")],
  ["wormup.json", phrase("Study file"), phrase("Every branch, note and mark")],
  ["ipynb", phrase("Notebook"), phrase("Runs by itself, a section for each note")],
  ["html", phrase("Handout"), phrase("One page to print, with the plots")],
] as const;

export function Share({ connection }: { connection: Connection }) {
  const say = useSay();
  const [told, tell] = useState("");
  const [code, showCode] = useState("");

  const isOffered = (what: Format) =>
    connection.view.settings.formats.includes(what) &&
    !(what === "wormup.json" && connection.transport.offersStudyFile);

  async function share(what: Format) {
    tell(say("Waiting for Python…"));
    showCode("");
    const { download: file, refusal } = await connection.ask({ type: "share", what });
    if (!file) return tell(refusal?.text ?? say("That did not work."));
    if (what !== "py") {
      download(file);
      return tell(say("Downloaded {file}", { file: file.name }));
    }
    const text = await fromBase64(file.data).text();
    if (await copyText(text)) return tell(say("Copied. Paste it into any cell."));
    showCode(text);
    tell(say("The browser would not copy it, so here it is."));
  }

  return (
    <div class="wu-share">
      {WAYS.filter(([what]) => isOffered(what)).map(([what, name, about]) => (
        <button type="button" aria-description={say(about)} onClick={() => share(what)}>
          <strong>{say(name)}</strong>
          <small aria-hidden="true">{say(about)}</small>
        </button>
      ))}
      <p role="status">{told}</p>
      {code && <textarea class="wu-field" aria-label="Python" readOnly rows={6} value={code} />}
    </div>
  );
}
