// Makes the module of exported pages from the playground's: `tsx tools/player.ts PLAYGROUND.wasm PLAYER.wasm`.
//
// Removing what only the playground needs takes seconds. Linking a second module would take minutes. The playground's
// module must still have its functions' names.

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

/** The exports that only the playground calls. All that only they reach goes with them. */
const PLAYGROUND_ONLY = [
  /^(__wbg_([gs]et_)?)?(editor|capture|inspection)_/,
  /^(inspect|assetKind|foreignFormat|withSetting|withoutKey)$/,
  /^(screen_(capture|drawEditor)|game_(continueFrom|groundBelowMiddle))$/,
];

/** The functions that become traps. */
const TRAPS = [
  // A panic ends in a trap anyway, and its callers need no longer pass a message and a line. The playground gives those.
  /^core[\w:[\]]*::(panic(_fmt|_bounds_check|_const_\w+|_already_\w+)?|(unwrap|expect|assert)_failed|\w+_fail)( |::<)/,
  // Only the editor asks for the scene format's schema, but the tables of keys point to the functions that make it.
  /pixloom::format::value::node::Value\b.*>::schema \d+/,
];

// The package's types leave this out.
const { setBody } = Reflect.get(binaryen, "Function") as { setBody: (of: number, body: number) => void };

const [from = "", to = ""] = process.argv.slice(2);
const module = binaryen.readBinary(readFileSync(from));

const exported = Array.from({ length: module.getNumExports() }, (_, index) => module.getExportByIndex(index));
for (const { name } of exported.map(binaryen.getExportInfo)) {
  if (PLAYGROUND_ONLY.some((pattern) => pattern.test(name))) module.removeExport(name);
}
const functions = Array.from({ length: module.getNumFunctions() }, (_, index) => module.getFunctionByIndex(index));
for (const reference of functions) {
  const { name } = binaryen.getFunctionInfo(reference);
  if (TRAPS.some((pattern) => pattern.test(name))) setBody(reference, module.unreachable());
}

module.runPasses([
  "remove-unused-module-elements",
  "dae-optimizing",
  "duplicate-function-elimination",
  "remove-unused-module-elements",
  "reorder-functions-by-name",
]);
writeFileSync(to, module.emitBinary());
