// Builds the bundle that the Python package ships. With --check, fails if that one is stale.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const preactLicence = readFileSync("node_modules/preact/LICENSE", "utf8").trim();
const { outputFiles } = await build({
  entryPoints: [
    { in: "src/index.tsx", out: "board" },
    { in: "src/styles/index.css", out: "board" },
  ],
  outdir: "../src/wormup_widget/widget/static",
  banner: { js: `/*! Includes Preact.\n${preactLicence}\n*/` },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox115", "safari16.4"],
  write: false,
});

for (const { path, text } of outputFiles) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is stale. Run "npm run build" in js/, and commit the result.`);
    process.exitCode = 1;
  }
}
