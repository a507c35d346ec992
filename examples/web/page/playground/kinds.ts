// What a file is, and whether Pixloom can use it.

import { type AssetKind, assetKind, foreignFormat, inspect } from "#pixloom";
import { extensionOf, type Files, isTiledProject, readerOf, stemOf } from "../common/files.ts";
import { ROOT } from "./schema.ts";
import { textOf } from "./text.ts";

export type Kind = AssetKind | "scene" | "shader";

export const WHAT_IT_TAKES =
  "Pixloom takes PNG, GIF, JPEG, BMP, TGA, WebP, QOI and Aseprite art, atlases, .vox models, Tiled and LDtk maps, fonts, palettes, " +
  "WGSL shaders and scene files.";

const EDITABLE = [
  "toml",
  "wgsl",
  "tmx",
  "tmj",
  "tsx",
  "tsj",
  "tx",
  "world",
  "tiled-project",
  "json",
  "atlas",
  "xml",
  "plist",
  "gpl",
  "hex",
  "pal",
];

export const isEditable = (path: string): boolean => EDITABLE.includes(extensionOf(path));

/** Whether TOML text is a scene rather than some tool's settings. It need not parse, so it goes by its top names. */
function isScene(path: string, text: string): boolean {
  const [top = ""] = text.split(/^\s*\[/m);
  const keys = [...top.matchAll(/^\s*([\w-]+)[\w.-]*\s*=/gm)].map(([, key = ""]) => key);
  const tables = [...text.matchAll(/^\s*\[+\s*([a-z][\w-]*)[^\n\]]*\]/gim)].map(([, table = ""]) => table);
  // Other tools have a table called `format`, and a scene has a key.
  const known = [...keys, ...tables.filter((table) => table !== "format")].filter((name) =>
    Object.hasOwn(ROOT.properties ?? {}, name),
  );
  return 2 * known.length > keys.length + tables.length || stemOf(path) === "scene" || /^format\s*=\s*1\b/m.test(top);
}

export function kindOf(path: string, bytes: Uint8Array): Kind {
  if (isTiledProject(path)) return "map part";
  const extension = extensionOf(path);
  if (extension !== "toml" && extension !== "wgsl") return assetKind(path, bytes);
  if (bytes.includes(0)) return "other";
  return extension === "wgsl" ? "shader" : isScene(path, new TextDecoder().decode(bytes)) ? "scene" : "other";
}

/** What loading one file by itself gave. */
export interface Inspected {
  readonly fault: string | undefined;
  /** x, y, width and height of a map's art, or of an image's first frame. */
  readonly area: readonly [number, number, number, number];
  readonly background: string | undefined;
  /** Every path that it asked for, found or not. */
  readonly asked: ReadonlySet<string>;
}

export function inspectFile(path: string, files: Files): Inspected {
  const asked = new Set<string>();
  const inspection = inspect(path, assetKind(path, files.get(path) ?? new Uint8Array()), readerOf(files, asked));
  const { fault, corner, size, background } = inspection;
  const area = [corner.x, corner.y, size.x, size.y] as const;
  for (const object of [corner, size, inspection]) object.free();
  return { fault, area, background, asked };
}

/** A tileset, a template, a level or a Tiled project loads only with its map, so its syntax is all that can be checked. */
function isWellFormed(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes).trim();
  if (text.startsWith("<")) return /(<\/(tileset|template)>|<tileset[^>]*\/>)(\s|<!--.*?-->)*$/s.test(text);
  try {
    return typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}

export interface Refusal {
  /** What follows the file's name, such as "is a Photoshop document". */
  readonly reason: string;
  /** Whether it is text of no known kind, which a scene may still name as a shader. */
  readonly isPlainText: boolean;
}

/** Why Pixloom cannot use a file, if it cannot. A file that only lacks the ones it names is not refused. */
export function refusalOf(path: string, bytes: Uint8Array): Refusal | undefined {
  const refuse = (reason: string, isPlainText = false): Refusal => ({ reason, isPlainText });
  const kind = kindOf(path, bytes);
  if (kind === "scene" || kind === "shader") return undefined;
  if (kind === "map part")
    return isWellFormed(bytes) ? undefined : refuse("is not a whole tileset, template, level or project");
  if (kind === "other") {
    const format = foreignFormat(path, bytes);
    if (format !== undefined) return refuse(`is ${format}`);
    if (extensionOf(path) === "toml") return refuse("is TOML, but not a scene");
    return textOf(bytes) === undefined ? refuse("is of no kind that Pixloom knows") : refuse("is plain text", true);
  }
  const { fault, asked } = inspectFile(path, new Map([[path, bytes]]));
  return fault === undefined || asked.size > 1 ? undefined : refuse(`cannot be read (${fault})`);
}
