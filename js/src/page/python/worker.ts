// The worker that Python runs in. It passes requests in, and frames out.
import type { PageRequest } from "../../protocol";
import { addLibrary, LIBRARY, startInWorker } from "./pyodide";
import type { FromWorker, ToWorker } from "./pythonWorker";

const tell = (message: FromWorker) => postMessage(message);

const arrivals = new Map<string, (data: Uint8Array<ArrayBuffer>) => void>();
const files = new Map<string, Promise<Uint8Array<ArrayBuffer>>>();
function file(name: string) {
  if (!files.has(name)) files.set(name, new Promise((arrived) => arrivals.set(name, arrived)));
  return files.get(name) as Promise<Uint8Array<ArrayBuffer>>;
}

const page = (async () => {
  const pyodide = await startInWorker(file);
  tell({ started: "pyodide" });
  addLibrary(pyodide, await file("library"));
  const made = pyodide.pyimport("wormup_widget.hosts.page.browser.page").Page(LIBRARY);
  files.clear();
  tell({ started: "game" });
  return { answer: made.answer.copy(), nextPause: made.next_pause.copy() };
})();

let idle: ReturnType<typeof setTimeout> | undefined;

async function answer(request: PageRequest) {
  try {
    const python = await page;
    tell({ frames: python.answer(JSON.stringify(request)) });
    clearTimeout(idle);
    const pause: number | undefined = python.nextPause();
    if (pause === undefined) return;
    idle = setTimeout(() => answer({ kind: "idle", leaving: false }), 1000 * pause + 1);
  } catch (error) {
    tell({ crashed: String(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("file" in data) {
    void file(data.file);
    arrivals.get(data.file)?.(data.bytes);
  } else if ("request" in data) void answer(data.request);
  else tell({ alive: true });
});
