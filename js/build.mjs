// Builds the bundle that the Python package ships. With --check, fails if that one is stale.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { phrasesIn } from "./phrases.mjs";

const STATIC = "../src/wormup_widget/hosts/static";
const LAB = `${STATIC}/../jupyter/lab/labextensions/wormup-opening/static`;
const preactLicence = readFileSync("node_modules/preact/LICENSE", "utf8").trim();
const built = (entryPoints, more) =>
  build({
    entryPoints,
    outdir: STATIC,
    bundle: true,
    minify: true,
    charset: "utf8",
    format: "esm",
    target: ["chrome111", "firefox115", "safari16.4"],
    write: false,
    ...more,
  }).then((result) => result.outputFiles);

const shareTheBundle = {
  name: "share the bundle",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/index$/ }, () => ({ path: "./board.js", external: true })),
};

const licence = { js: `/*! Includes Preact.\n${preactLicence}\n*/` };
const board = ["src/index.tsx", "src/styles/index.css"].map((file) => ({ in: file, out: "board" }));
const outputFiles = [
  ...(await built(board, { banner: licence })),
  ...(await built(["src/loader.ts"])),
  ...(await built([{ in: "src/roomPage.ts", out: "room" }], { plugins: [shareTheBundle] })),
  // An exported page's scripts are classic ones, which run while the page is still loading.
  ...(await built([{ in: "src/page/main.tsx", out: "page" }], { format: "iife", banner: licence })),
  ...(await built(["src/page/python/worker.ts"], { format: "iife" })),
  ...(await built(["src/styles/page.css"])),
  ...(await built([{ in: "src/lab/opening.ts", out: "remoteEntry" }], {
    format: "iife",
    outdir: LAB,
  })),
  ...(await built(["src/page/python/compile.ts"], {
    platform: "node",
    outExtension: { ".js": ".mjs" },
  })),
  { path: `${STATIC}/phrases.json`, text: `${JSON.stringify(phrasesIn("src"), null, 2)}\n` },
];

for (const { path, text } of outputFiles) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is stale. Run "npm run build" in js/, and commit the result.`);
    process.exitCode = 1;
  }
}
