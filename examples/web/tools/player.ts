// Makes the module of exported pages from the playground's: `tsx tools/player.ts PLAYGROUND.wasm PLAYER.wasm`.
//
// Removing the exports that only the playground calls, and all that only they reach, takes seconds. Linking a second
// module would take minutes.

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

const PLAYGROUND_ONLY =
  /^(editor_|capture_|inspect$|assetKind$|foreignFormat$|withSetting$|screen_(capture|drawEditor)$)/;

const [from = "", to = ""] = process.argv.slice(2);
const module = binaryen.readBinary(readFileSync(from));
const names = Array.from(
  { length: module.getNumExports() },
  (_, index) => binaryen.getExportInfo(module.getExportByIndex(index)).name,
);
for (const name of names.filter((name) => PLAYGROUND_ONLY.test(name))) module.removeExport(name);
module.runPasses(["remove-unused-module-elements"]);
writeFileSync(to, module.emitBinary());
