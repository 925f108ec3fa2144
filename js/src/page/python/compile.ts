// Run by Node at export, in a folder with Pyodide: writes the bytecode that the page starts with.
// @ts-expect-error: nothing else here needs Node's types
import { readFileSync, writeFileSync } from "node:fs";
// @ts-expect-error: as above
import { pathToFileURL } from "node:url";
import { addLibrary, LIBRARY } from "./pyodide";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
const pyodide = await loadPyodide();
addLibrary(pyodide, readFileSync("library"));
pyodide.runPython(
  `from wormup_widget.hosts.page.browser.bytecode import write; write("${LIBRARY}", "/made")`,
);
writeFileSync("bytecode.zip", pyodide.FS.readFile("/made"));
