// Which parts of a map a scene's layers draw.

import { type LayerTable, namesOf } from "../scene-file.ts";

/** One `[[layer]]` that draws a map. */
export type Use = Pick<LayerTable, "level" | "include" | "exclude">;

/** Whether any use draws a map's layer, given its name and those of its groups. */
export function isDrawn(uses: readonly Use[], names: readonly string[]): boolean {
  const lists = (list: Use["include"]): boolean => namesOf(list).some((name) => names.includes(name));
  return uses.some(({ include, exclude }) => (include === undefined || lists(include)) && !lists(exclude));
}

/** The names in `include` and `exclude`. A map must keep a layer of each, if only an empty one, or it is a mistake. */
export function mentioned(uses: readonly Use[]): string[] {
  return [...new Set(uses.flatMap(({ include, exclude }) => [...namesOf(include), ...namesOf(exclude)]))];
}
