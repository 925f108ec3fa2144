// Takes this moment, or the whole study, elsewhere. Python makes the bytes.

import { useState } from "preact/hooks";
import { fromBase64 } from "../browser/base64";
import { copyText } from "../browser/clipboard";
import { download } from "../browser/download";
import type { Format } from "../protocol";
import type { Connection } from "../transport/connection";
import { phrase, useSay } from "../words";

/** Milliseconds between asking how far a slow file has got. */
const ASK_AGAIN = 400;

const WAYS = [
  ["page", phrase("Page for students"), phrase("The lesson, to do anywhere with no network")],
  ["py", phrase("Copy as Python"), phrase("Code that rebuilds this moment")],
  ["png", phrase("Picture"), phrase("This moment, as a PNG")],
  ["svg", phrase("Picture for print"), phrase("This moment, as an SVG")],
  ["wormup.json", phrase("Study file"), phrase("Every branch, note and mark")],
  ["ipynb", phrase("Notebook"), phrase("Runs by itself, a section for each note")],
  ["html", phrase("Handout"), phrase("One page to print, with the plots")],
  ["new-lesson", phrase("Copy as a new lesson"), phrase("A study file whose results start afresh")],
] as const;

export function Share({ connection }: { connection: Connection }) {
  const say = useSay();
  const [told, tell] = useState("");
  const [made, setMade] = useState<number | null>(null);
  const [code, showCode] = useState("");

  const isOffered = (what: Format) =>
    connection.view.settings.formats.includes(what) &&
    !(["page", "new-lesson"].includes(what) && !connection.state.editor?.isALesson) &&
    !(what === "wormup.json" && connection.transport.offersStudyFile);

  async function share(what: Format) {
    if (made !== null) return;
    tell(say("Waiting for Python…"));
    showCode("");
    let reply = await connection.ask({ type: "share", what });
    while (reply.making) {
      tell(reply.making.words);
      setMade(reply.making.share);
      await new Promise((done) => setTimeout(done, ASK_AGAIN));
      reply = await connection.ask({ type: "share", what });
    }
    setMade(null);
    const { download: file, refusal } = reply;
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
      <p role="status">
        {told} {made !== null && <progress value={made} aria-label={told} />}
      </p>
      {WAYS.filter(([what]) => isOffered(what)).map(([what, name, about]) => (
        <button type="button" aria-description={say(about)} onClick={() => share(what)}>
          <strong>{say(name)}</strong>
          <small aria-hidden="true">{say(about)}</small>
        </button>
      ))}
      {code && <textarea class="wu-field" aria-label="Python" readOnly rows={6} value={code} />}
    </div>
  );
}
