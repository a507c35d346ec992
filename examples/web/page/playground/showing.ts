// "Show in scene": the edit of a scene's text that puts one of its files in the middle of the picture.

import type { Game } from "#pixloom";
import { stemOf } from "../common/files.ts";
import { inspectFile, type Kind, kindOf } from "./kinds.ts";
import { type Bundle, relative, unusedPath } from "./paths.ts";
import { type LayerTable, namesOf, parseScene, quoted, type SceneFile } from "./scene-file.ts";
import { textOf } from "./text.ts";

const SHOWN_KINDS: readonly Kind[] = ["image", "font", "map", "palette", "shader"];
/** About half the height of a line of text, in art pixels. */
const HALF_LINE = 6;

export const canShow = (path: string, bytes: Uint8Array): boolean => SHOWN_KINDS.includes(kindOf(path, bytes));

/** The layer of items that name none. Unless it is declared, it counts as written last. */
const DEFAULT_LAYER: LayerTable = { name: "default" };

const append = (text: string, tables: string): string => `${text}${text.endsWith("\n") ? "\n" : "\n\n"}${tables}`;
const pair = (x: number, y: number): string => `[${Math.round(x)}, ${Math.round(y)}]`;
const orderKey = (order: number): string => (order === 0 ? "" : `order = ${order}\n`);

/** The layers of the world from back to front, and the first of them that holds a sprite that is walked or followed. */
function worldLayers(scene: SceneFile): { layers: LayerTable[]; heroes: LayerTable | undefined } {
  const declared = scene.layer ?? [];
  const all = declared.some(({ name }) => name === DEFAULT_LAYER.name) ? declared : [...declared, DEFAULT_LAYER];
  const layers = all
    .filter(({ kind }) => kind !== "screen")
    .sort((one, other) => (one.order ?? 0) - (other.order ?? 0));
  const followed = namesOf(scene.camera?.follow);
  const walkers = (scene.sprite ?? []).filter(({ name, control }) => control || followed.includes(name ?? ""));
  const heroes = layers.find(({ name }) => walkers.some(({ layer }) => (layer ?? DEFAULT_LAYER.name) === name));
  return { layers, heroes };
}

function unusedLayerName(scene: SceneFile, wanted: string): string {
  return unusedPath(wanted, new Set([DEFAULT_LAYER, ...(scene.layer ?? [])].map(({ name }) => name)));
}

/** Adds a table whose item stands on an upright layer, where a tilted camera does not squash it. */
function standing(text: string, table: string, foot: { x: number; y: number }): string {
  const scene = parseScene(text);
  const { layers, heroes } = worldLayers(scene);
  const suits = ({ kind, visible, parallax, repeat, velocity }: LayerTable): boolean =>
    kind === "upright" && visible !== false && (parallax ?? repeat ?? velocity) === undefined;
  const found = heroes && suits(heroes) ? heroes : layers.findLast(suits);
  const name = found?.name ?? unusedLayerName(scene, "things");
  const [x = 0, y = 0] = found?.offset ?? [];
  const front = layers.at(-1);
  const order = orderKey((front?.order ?? 0) + (front === DEFAULT_LAYER ? 1 : 0));
  const layer = found ? "" : `[[layer]]\nname = ${quoted(name)}\nkind = "upright"\n${order}\n`;
  return append(text, `${layer}${table}layer = ${quoted(name)}\nposition = ${pair(foot.x - x, foot.y - y)}\n`);
}

/** Adds a layer over the ground, and under the heroes and what stands with them. */
function underfoot(text: string, name: string, keys: string): string {
  const scene = parseScene(text);
  const { layers, heroes } = worldLayers(scene);
  let index = heroes ? layers.indexOf(heroes) : layers.findLastIndex(({ kind }) => kind === "upright");
  while (layers[index - 1]?.kind === "upright") index -= 1;
  const [next, front] = [layers[index], layers.at(-1)];
  const order = next ? (next.order ?? 0) : (front?.order ?? 0) + (front === DEFAULT_LAYER ? 1 : 0);
  const table = `[[layer]]\nname = ${quoted(unusedLayerName(scene, name))}\n${keys}${orderKey(order)}`;

  // The comment over a table stays with it.
  const headers = [...text.matchAll(/^(?:[ \t]*#.*\n)*[ \t]*\[\[\s*layer\s*\]\]/gm)];
  const at = next && headers[scene.layer?.indexOf(next) ?? -1]?.index;
  return at === undefined ? append(text, table) : `${text.slice(0, at)}${table}\n${text.slice(at)}`;
}

/** A scene has one palette, so a new one replaces the `file` or `colors` of the last. */
function withPalette(text: string, file: string): string {
  if (!parseScene(text).palette) return append(text, `[palette]\nfile = ${file}\n`);
  const start = /^\s*(\[\s*palette\s*\]|palette\s*[.=])/m.exec(text)?.index ?? 0;
  const key = /^([^#\n]*?)\b(?:file|colors)\s*=\s*(?:"(?:[^"\\]|\\.)*"|'[^']*'|\[[^\]]*\])/m;
  return text.slice(0, start) + text.slice(start).replace(key, (_, before) => `${before}file = ${file}`);
}

function withEffect(text: string, stem: string, keys: string): string {
  const name = unusedPath(stem, new Set(Object.keys(parseScene(text).shader ?? {})));
  const key = /^[\w-]+$/.test(name) ? name : quoted(name);
  return append(text, `[shader.${key}]\n${keys}\n[[effect]]\nshader = ${quoted(name)}\n`);
}

/** The text of the scene that `game` plays, with the file at `path` shown. `params` is a shader's line of values. */
export function textShowing(path: string, { entry, files }: Bundle, game: Game, params = ""): string {
  const [text, file] = [textOf(files.get(entry)) ?? "", quoted(relative(entry, path))];
  const kind = kindOf(path, files.get(path) ?? new Uint8Array());
  if (kind === "shader") return withEffect(text, stemOf(path), `file = ${file}\n${params}`);
  if (kind === "palette") return withPalette(text, file);
  const { fault, area } = inspectFile(path, files);
  if (fault !== undefined) throw new Error(`${path} cannot be shown yet: ${fault}`);
  const [left, top, width, height] = area;
  if (kind === "map") {
    const { x, y } = game.groundBelowMiddle(0);
    return underfoot(
      text,
      stemOf(path),
      `map = ${file}\noffset = ${pair(x - left - width / 2, y - top - height / 2)}\n`,
    );
  }
  if (kind === "font") {
    const table = `[[text]]\ntext = "The quick brown fox"\nfont = ${file}\npivot = "bottom"\n`;
    return standing(text, table, game.groundBelowMiddle(HALF_LINE));
  }
  const foot = game.groundBelowMiddle(Math.min(height, game.size.y) / 2);
  return standing(text, `[[sprite]]\nimage = ${file}\npivot = "bottom"\n`, foot);
}
