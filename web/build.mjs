// Bundles the player into dist/. `cargo xtask web` runs this with the path of the module.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const LICENCES = [
  "LICENSE-MIT",
  "LICENSE-APACHE",
  "crates/media/fonts/OFL.txt",
  "crates/scumm-sound/src/chip/NOTICE",
];

function bundle(format, entryPoints) {
  const options = { bundle: true, minify: true, target: "es2022", loader: { ".css": "text" } };
  buildSync({ ...options, format, entryPoints, outdir: "dist", logLevel: "warning" });
}

function run(program, flags, ...paths) {
  const values = [`node_modules/${program}`, ...flags.split(" "), ...paths];
  execFileSync(process.execPath, values, { stdio: "inherit" });
}

for (const folder of ["dist/player", "dist/types"]) {
  rmSync(folder, { recursive: true, force: true });
}
bundle("esm", { "player/footlight": "src/footlight.ts" });
bundle("iife", {
  "player/polyfill": "src/polyfill.ts",
  "player/worker": "src/worker/main.ts",
  "player/worklet": "src/sound/worklet.ts",
  drop: "src/drop.ts",
});
copyFileSync("src/drop.html", "dist/index.html");

const licences = LICENCES.map((path) => `${path}\n\n${readFileSync(`../${path}`, "utf8")}`);
writeFileSync("dist/player/licences.txt", licences.join("\n\n"));

const declare =
  "--ignoreConfig --declaration --emitDeclarationOnly --stripInternal --target es2023";
run("typescript/bin/tsc", `${declare} --outDir dist/types`, "src/footlight.ts", "src/css.d.ts");

// Functions of like names are alike, and compress far better side by side. The module is written
// last, because it is the sign of a finished build.
const shrink = "--duplicate-function-elimination --reorder-functions-by-name --strip-debug";
run("binaryen/bin/wasm-opt", shrink, process.argv[2], "-o", "dist/player/footlight.wasm");
