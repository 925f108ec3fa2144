// Starts Pyodide from files that are already in memory. It runs in a worker, and in Node.
import type { loadPyodide, PyodideAPI } from "pyodide";

export const LIBRARY = "/page";

/** The files that the export packs. */
export function addLibrary(pyodide: PyodideAPI, packed: Uint8Array) {
  let at = packed.indexOf(10) + 1;
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(packed.subarray(0, at)));
  for (const [name, size] of index) {
    const path = `${LIBRARY}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, packed.subarray(at, at + size), { canOwn: true });
    at += size;
  }
  pyodide.runPython(`import sys; sys.path.append("${LIBRARY}"); sys.dont_write_bytecode = True`);
}

/** `file` gives each of Pyodide's files as soon as it is there. It takes over this worker's `fetch`. */
export async function startInWorker(file: (name: string) => Promise<Uint8Array<ArrayBuffer>>) {
  const text = async (name: string) => new TextDecoder().decode(await file(name));
  // WebKit will not import a blob in a worker whose page is a file.
  const module = async (name: string) =>
    import(`data:text/javascript,${encodeURIComponent(await text(name))}`);
  Object.assign(globalThis, {
    // Chromium starts no module worker from a file, and this is how Pyodide spots a classic one.
    importScripts: undefined,
    fetch: async (url: unknown) =>
      new Response(await file(String(url).split("/").at(-1) ?? ""), {
        headers: { "Content-Type": "application/wasm" },
      }),
  });
  const [loader, runtime] = await Promise.all([module("pyodide.mjs"), module("pyodide.asm.mjs")]);
  return (loader.loadPyodide as typeof loadPyodide)({
    indexURL: "https://pyodide.invalid/",
    lockFileContents: await text("pyodide-lock.json"),
    createPyodideModule: runtime.default,
  });
}

export async function unpacked(base64: string) {
  const response = await fetch(`data:;base64,${base64}`);
  const stream = (response.body as ReadableStream).pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
