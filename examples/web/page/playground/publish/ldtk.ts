// Cuts an LDtk project down to what a scene draws.

import { isDrawn, mentioned, type Use } from "./uses.ts";

interface Layer {
  readonly __identifier: string;
  readonly __type: string;
  readonly __gridSize: number;
  readonly __tilesetDefUid?: number | null;
  readonly visible?: boolean;
}

export interface Level {
  readonly identifier: string;
  readonly pxWid: number;
  readonly pxHei: number;
  readonly bgRelPath?: string | null;
  readonly externalRelPath?: string | null;
  readonly layerInstances?: readonly Layer[] | null;
}

interface World {
  readonly identifier: string;
  readonly worldLayout?: string | null | undefined;
  readonly levels: readonly Level[];
}

export interface LdtkProject {
  readonly defs: { readonly layers?: readonly object[]; readonly tilesets?: readonly { readonly uid: number }[] };
  readonly worldLayout?: string | null;
  readonly levels?: readonly Level[] | null;
  readonly worlds?: readonly World[] | null;
}

const blank = (identifier: string): Level => ({ identifier, pxWid: 1, pxHei: 1, layerInstances: [] });

function trimLevel(level: Level, layers: readonly Layer[], uses: readonly Use[]): Level {
  // Entities are data for a game's own code, and a page draws none.
  const drawn = layers.filter(
    (layer) => layer.visible !== false && layer.__type !== "Entities" && isDrawn(uses, [layer.__identifier]),
  );
  const empty = mentioned(uses).map((name) => ({ __identifier: name, __type: "Entities", __gridSize: 1 }));
  const unread = { externalRelPath: null, fieldInstances: [], __neighbours: [] };
  const background = isDrawn(uses, ["@background"]) ? {} : { bgRelPath: null };
  return { ...level, ...unread, ...background, layerInstances: [...drawn, ...empty] };
}

/**
 * The project without the levels, layers and tilesets that are not drawn, and without entities and fields.
 *
 * Levels in files of their own, which `readLevel` gives, are moved into it.
 */
export function trimLdtk(
  project: LdtkProject,
  uses: readonly Use[],
  readLevel: (written: string) => Level | undefined,
): LdtkProject {
  const root: World = { identifier: "World", worldLayout: project.worldLayout, levels: project.levels ?? [] };
  const worlds = [root, ...(project.worlds ?? [])].filter(({ levels }) => levels.length > 0);

  // Levels and worlds answer to the names that the library gives them.
  const [seen, drawing] = [new Set<string>(), new Map<Level, Use[]>()];
  for (const [index, world] of worlds.entries()) {
    for (const level of world.levels) {
      const name = seen.has(level.identifier) ? `${world.identifier}/${level.identifier}` : level.identifier;
      seen.add(level.identifier);
      const draws = (use: Use): boolean =>
        use.level === undefined ? index === 0 : use.level === name || use.level === world.identifier;
      if (uses.some(draws)) drawing.set(level, uses.filter(draws));
    }
  }

  const identifiers = new Set([...drawing.keys()].map(({ identifier }) => identifier));
  const trim = (level: Level): Level[] => {
    const used = drawing.get(level);
    // A later level is called `World/Level` only while an earlier one has its identifier.
    if (!used) return identifiers.has(level.identifier) ? [blank(level.identifier)] : [];
    const external = level.layerInstances || !level.externalRelPath ? undefined : readLevel(level.externalRelPath);
    return [trimLevel(level, (external ?? level).layerInstances ?? [], used)];
  };
  const trimmed = worlds.map((world): World => {
    const levels = world.levels.flatMap(trim);
    // A world has a name only while there are several.
    return levels.length > 0 ? { ...world, levels } : { identifier: "", levels: [blank("")] };
  });

  const layers = trimmed.flatMap(({ levels }) => levels.flatMap((level) => level.layerInstances ?? []));
  const uids = new Set(layers.map((layer) => layer.__tilesetDefUid));
  const defs = {
    layers: (project.defs.layers ?? []).map((layer) => ({ ...layer, autoRuleGroups: [], doc: null })),
    tilesets: (project.defs.tilesets ?? []).filter(({ uid }) => uids.has(uid)),
  };
  const unread = { toc: [], customCommands: [] };
  return { ...project, ...unread, defs, levels: [], worlds: trimmed };
}
