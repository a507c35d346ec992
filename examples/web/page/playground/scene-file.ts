// The few keys of a scene file that the playground reads for itself.

import { parse } from "smol-toml";

type Names = string | readonly string[];

export interface LayerTable {
  readonly name: string;
  readonly kind?: "ground" | "upright" | "screen";
  readonly order?: number;
  readonly visible?: boolean;
  readonly offset?: readonly number[];
  readonly parallax?: unknown;
  readonly repeat?: unknown;
  readonly velocity?: unknown;
  readonly map?: string;
  readonly level?: string;
  readonly include?: Names;
  readonly exclude?: Names;
}

export interface SceneFile {
  readonly camera?: { readonly follow?: Names };
  readonly palette?: object;
  readonly shader?: object;
  readonly layer?: readonly LayerTable[];
  readonly sprite?: readonly { readonly name?: string; readonly layer?: string; readonly control?: string }[];
}

/** Parses the text of a scene that has loaded, so its keys have the types above. */
export const parseScene = (text: string): SceneFile => parse(text, { integersAsBigInt: "asNeeded" }) as SceneFile;

export const namesOf = (names: Names | undefined): readonly string[] => [names ?? []].flat();

/** A JSON string is a TOML string, except that TOML escapes DEL too. */
export const quoted = (text: string): string => JSON.stringify(text).replaceAll("\x7f", "\\u007f");
