// Gives what an exported page needs of a scene's files, and nothing that the page cannot show.

import { messageOf } from "../../common/dom.ts";
import { isTiledProject, openScene } from "../../common/files.ts";
import { type Bundle, resolve } from "../paths.ts";
import { parseScene } from "../scene-file.ts";
import { bytesOf, textOf } from "../text.ts";
import { isAseprite, trimAseprite } from "./aseprite.ts";
import { trimLdtk } from "./ldtk.ts";
import { trimProject, trimTmj, trimTmx, trimWorld } from "./tiled.ts";
import type { Use } from "./uses.ts";
import { isVox, trimVox } from "./vox.ts";

/** Takes a scene that loads. It fails rather than publish a file that it cannot trim. */
export function trimmed({ entry, files }: Bundle): Bundle {
  const result = new Map(files);
  const replace = (path: string, trim: () => Uint8Array): void => {
    try {
      result.set(path, trim());
    } catch (error) {
      throw new Error(`Cannot take the hidden parts out of ${path}, so nothing was exported: ${messageOf(error)}`);
    }
  };
  const read = (path: string): string => new TextDecoder().decode(files.get(path)).trimStart();

  // A world adds uses of its maps, which are then visited again.
  const [usesOf, pending] = [new Map<string, Use[]>(), new Set<string>()];
  const addUses = (path: string, uses: readonly Use[]): void => {
    usesOf.set(path, [...(usesOf.get(path) ?? []), ...uses]);
    if (files.has(path)) pending.add(path);
  };
  const trimMap = (path: string, uses: readonly Use[]): string => {
    if (read(path).startsWith("<")) return trimTmx(read(path), uses);
    const json = JSON.parse(read(path));
    const readLevel = (written: string) => JSON.parse(read(resolve(path, written)) || "null") ?? undefined;
    if (json.defs) return JSON.stringify(trimLdtk(json, uses, readLevel));
    if (json.maps) return JSON.stringify(trimWorld(json, uses, (map, uses) => addUses(resolve(path, map), uses)));
    return JSON.stringify(trimTmj(json, uses));
  };
  for (const layer of parseScene(textOf(files.get(entry)) ?? "").layer ?? []) {
    if (layer.map !== undefined) addUses(resolve(entry, layer.map), [layer]);
  }
  for (const path of pending) {
    pending.delete(path);
    replace(path, () => bytesOf(trimMap(path, usesOf.get(path) ?? [])));
  }
  for (const [path, bytes] of files) {
    if (isAseprite(bytes)) replace(path, () => trimAseprite(bytes));
    if (isTiledProject(path)) replace(path, () => bytesOf(JSON.stringify(trimProject(JSON.parse(read(path))))));
    if (isVox(bytes)) replace(path, () => trimVox(bytes));
  }

  const { game, problems, asked } = openScene(entry, result);
  if (!game) throw new Error(`The scene does not load without its hidden parts: ${problems[0]?.message}`);
  game.free();
  return { entry, files: new Map([...result].filter(([path]) => asked.has(path))) };
}
