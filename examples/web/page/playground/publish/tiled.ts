// Cuts Tiled's maps and worlds down to what a scene draws.

import { stemOf } from "../../common/files.ts";
import { isDrawn, mentioned, type Use } from "./uses.ts";

const LAYER_TAGS = ["layer", "objectgroup", "imagelayer", "group"];

const isHidden = (visible: unknown): boolean => /^(0|false)$/i.test(String(visible).trim());

/** A TMX map without the layers that are not drawn, hidden objects and comments. */
export function trimTmx(text: string, uses: readonly Use[]): string {
  const xml = new DOMParser().parseFromString(text.trimStart(), "application/xml");
  if (xml.querySelector("parsererror")) throw new Error("its XML is not well-formed");
  const trim = (parent: Element, groups: readonly string[]): void => {
    for (const node of [...parent.childNodes]) {
      if (node instanceof Comment) node.remove();
      if (!(node instanceof Element) || ![...LAYER_TAGS, "object"].includes(node.tagName)) continue;
      const names = [...groups, node.getAttribute("name") ?? ""];
      if (isHidden(node.getAttribute("visible"))) node.remove();
      else if (node.tagName === "group" || node.tagName === "object" || isDrawn(uses, names)) trim(node, names);
      else node.remove();
    }
  };
  const map = xml.documentElement;
  trim(map, []);
  for (const name of mentioned(uses)) {
    map.appendChild(xml.createElementNS(map.namespaceURI, "objectgroup")).setAttribute("name", name);
  }
  return new XMLSerializer().serializeToString(map);
}

interface Node {
  readonly name?: string;
  readonly type?: string;
  readonly visible?: unknown;
  readonly layers?: readonly Node[];
  readonly objects?: readonly Node[];
}

/** The same for a map in JSON. */
export function trimTmj(map: Node, uses: readonly Use[]): Node {
  const shown = (nodes: readonly Node[] | undefined): Node[] => (nodes ?? []).filter((node) => !isHidden(node.visible));
  const trim = (layers: Node["layers"], groups: readonly string[]): Node[] =>
    shown(layers).flatMap((layer): Node[] => {
      const names = [...groups, layer.name ?? ""];
      if (layer.layers) return [{ ...layer, layers: trim(layer.layers, names) }];
      if (!isDrawn(uses, names)) return [];
      return [layer.objects ? { ...layer, objects: shown(layer.objects) } : layer];
    });
  const empty = mentioned(uses).map((name) => ({ name, type: "objectgroup", objects: [] }));
  return { ...map, layers: [...trim(map.layers, []), ...empty] };
}

export interface World {
  readonly maps: readonly { readonly fileName: string }[];
}

/** A world without the maps that are not drawn. `onMap` is told how each of the rest is used. */
export function trimWorld(world: World, uses: readonly Use[], onMap: (written: string, uses: Use[]) => void): World {
  const maps = world.maps.filter(({ fileName }) => {
    const name = stemOf(fileName.replaceAll("\\", "/"));
    const drawing = uses.filter(({ level }) => level === undefined || level === name);
    if (drawing.length > 0) onMap(fileName, drawing);
    return drawing.length > 0;
  });
  return { maps };
}

/** A project with only its custom types. Its folders and commands are about its author's machine. */
export function trimProject({ propertyTypes = [] }: { propertyTypes?: unknown }): object {
  return { propertyTypes };
}
