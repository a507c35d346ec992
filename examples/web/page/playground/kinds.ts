// What a file is, by its name, and its text.

import { extensionOf } from "../common/files.ts";

export type Kind = "scene" | "shader" | "map" | "image" | "font" | "palette" | "other";

const EXTENSIONS: Record<Exclude<Kind, "other">, readonly string[]> = {
  scene: ["toml"],
  shader: ["wgsl"],
  map: ["tmx", "tmj", "ldtk", "world"],
  image: ["png", "apng", "gif", "jpg", "jpeg", "bmp", "tga", "webp", "qoi", "ase", "aseprite", "json", "atlas"],
  font: ["ttf", "otf", "fnt"],
  palette: ["gpl", "hex", "pal"],
};

const EDITABLE = ["toml", "wgsl", "tmx", "tmj", "tsx", "tsj", "tx", "world", "json", "atlas", "gpl", "hex", "pal"];

export function kindOf(path: string, bytes?: Uint8Array): Kind {
  const extension = extensionOf(path);
  // Tiled's maps and sprite sheets share this extension.
  if (extension === "json" && bytes && /"tilesets"\s*:/.test(new TextDecoder().decode(bytes))) return "map";
  const kinds = Object.keys(EXTENSIONS) as (keyof typeof EXTENSIONS)[];
  return kinds.find((kind) => EXTENSIONS[kind].includes(extension)) ?? "other";
}

export const isEditable = (path: string): boolean => EDITABLE.includes(extensionOf(path));

export const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

/** `undefined` unless the bytes are UTF-8. */
export function textOf(bytes: Uint8Array | undefined): string | undefined {
  try {
    return bytes && new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
