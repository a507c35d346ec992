// Highlighting for scene files and shaders. The colours are in style.css.

import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { extensionOf } from "../common/files.ts";
import { completeScene } from "./completion.ts";

const words = (list: string): Record<string, true> => Object.fromEntries(list.split(" ").map((word) => [word, true]));

const vectors = [2, 3, 4].map((size) => `vec${size} vec${size}f vec${size}i vec${size}u mat${size}x${size}f`);
const wgsl = clike({
  name: "wgsl",
  keywords: words("alias break case const continue default else fn for if let loop return struct switch var while"),
  types: words(`array bool f32 i32 u32 Params Pixel ${vectors.join(" ")}`),
  builtin: words("params pixel source"),
  atoms: words("false true"),
});

const SCENE = [
  StreamLanguage.define(toml),
  autocompletion({ override: [completeScene], icons: false }),
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
];
const SHADER = StreamLanguage.define(wgsl);

export function languageOf(path: string): Extension {
  const extension = extensionOf(path);
  return [syntaxHighlighting(classHighlighter), extension === "toml" ? SCENE : extension === "wgsl" ? SHADER : []];
}
