// Assembles dist from the page's sources, the bindings in target/bindings and the shipped scenes.

import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { build } from "esbuild";
import { zipSync } from "fflate";
import { writeManual } from "./manual.ts";

const REPOSITORY = "../..";
const BINDINGS = "target/bindings";
/** The title of each example game, by its folder. */
const GAMES = { coop: "co-op", tactics: "tactics" };

/** Keeps a copy of the module's types in the repository, so that linting needs no Rust build. */
function writeTypes(): void {
  const generated = readFileSync(`${BINDINGS}/pixloom_web.d.ts`, "utf8");
  const api = generated.slice(generated.indexOf("/**"), generated.indexOf("export type InitInput"));
  const init = "export default function init(options: { module_or_path: string | BufferSource }): Promise<unknown>;";
  writeFileSync("page/pixloom.d.ts", `// Written by ./build, from src.\n\n${api}${init}\n`);
}

function zipExamples(): Uint8Array {
  const paths = ["scenes", "assets"]
    .flatMap((folder) =>
      readdirSync(join(REPOSITORY, folder), { recursive: true }).map((name) => join(folder, `${name}`)),
    )
    .filter((path) => statSync(join(REPOSITORY, path)).isFile());
  const entries = paths
    .sort()
    .map((path) => [path.replaceAll(sep, "/"), readFileSync(join(REPOSITORY, path))] as const);
  return zipSync(Object.fromEntries(entries), { level: 9 });
}

writeTypes();
rmSync("dist", { recursive: true, force: true });

const shared = { bundle: true, minify: true, outdir: "dist", target: ["es2022", "safari16"], tsconfigRaw: {} };
const playground = ["main.ts", "style.css"].map((name) => ({ in: `page/playground/${name}`, out: "playground" }));
await build({ ...shared, entryPoints: playground, format: "esm" });
// A classic script runs from a disk too, where it can say why the page cannot play.
await build({ ...shared, entryPoints: { player: "page/player/main.ts" }, format: "iife" });
await build({
  ...shared,
  entryPoints: { "games/games": `${BINDINGS}/games.js`, "games/main": "page/games/main.ts" },
  format: "esm",
});

writeManual(REPOSITORY, "dist/manual");
writeFileSync("dist/examples.zip", zipExamples());
cpSync("page/playground/index.html", "dist/index.html");
cpSync("page/playground/icon.svg", "dist/icon.svg");
for (const [name, title] of Object.entries(GAMES)) {
  const page = readFileSync("page/games/index.html", "utf8").replace("{{name}}", name).replace("{{title}}", title);
  mkdirSync(`dist/${name}`);
  writeFileSync(`dist/${name}/index.html`, page);
}
cpSync(`${BINDINGS}/pixloom_web.wasm`, "dist/pixloom.wasm");
cpSync(`${BINDINGS}/player.wasm`, "dist/player.wasm");
cpSync(`${BINDINGS}/games.wasm`, "dist/games/games.wasm");
console.log("The site is in examples/web/dist. `npm --prefix examples/web start` serves it.");
