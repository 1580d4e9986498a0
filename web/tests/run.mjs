// Compiles the given TypeScript files, and runs them as tests, one after another.

import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { buildSync } from "esbuild";

const outdir = "node_modules/.cache/tests";
const given = process.argv.slice(2);
const entryPoints = given.filter((argument) => argument.endsWith(".ts"));
const options = { bundle: true, platform: "node", format: "esm", packages: "external" };
buildSync({ ...options, entryPoints, outdir, sourcemap: true, outExtension: { ".js": ".mjs" } });

const flags = ["--enable-source-maps", "--test", "--test-concurrency=1", "--test-reporter=spec"];
flags.push(...given.filter((argument) => argument.startsWith("--")));
const files = entryPoints.map((path) => `${outdir}/${basename(path, ".ts")}.mjs`);
const { status } = spawnSync(process.execPath, [...flags, ...files], { stdio: "inherit" });
process.exit(status ?? 1);
