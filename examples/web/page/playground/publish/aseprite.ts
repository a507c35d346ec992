// Cuts an Aseprite file down to what is drawn. The layout is in `docs/ase-file-specs.md` of Aseprite's repository.

import { joined } from "../text.ts";

const [FILE_HEADER, FRAME_HEADER, CHUNK_HEADER] = [128, 16, 6];
const [LAYER, CEL, TILESET] = [0x2004, 0x2005, 0x2023];
/** The other chunks that Pixloom reads: three kinds of palette, tags and slices. */
const KEPT = [0x0004, 0x0011, 0x2019, 0x2018, 0x2022];
const [VISIBLE, REFERENCE] = [1, 64];
const [GROUP_LAYER, TILEMAP_LAYER] = [1, 2];
/** Where the length of a layer's name is, within its chunk. */
const LAYER_NAME = CHUNK_HEADER + 16;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const word = (bytes: Uint8Array, at: number): number => viewOf(bytes).getUint16(at, true);
const dword = (bytes: Uint8Array, at: number): number => viewOf(bytes).getUint32(at, true);

export const isAseprite = (bytes: Uint8Array): boolean => bytes.length >= FILE_HEADER && word(bytes, 4) === 0xa5e0;

/** Splits off `count` frames or chunks, each of which starts with its length. */
function blocks(bytes: Uint8Array, start: number, count: number): Uint8Array[] {
  let end = start;
  return Array.from({ length: count }, () => {
    const from = end;
    end += dword(bytes, from);
    return bytes.subarray(from, end);
  });
}

/** Joins the parts of a file, a frame or a chunk, and writes its length at its start. */
function block(parts: readonly Uint8Array[]): Uint8Array {
  const whole = joined(parts);
  viewOf(whole).setUint32(0, whole.length, true);
  return whole;
}

/** The file without the pixels, tilesets and names of hidden and reference layers, and without notes. */
export function trimAseprite(file: Uint8Array): Uint8Array {
  const frames = blocks(file, FILE_HEADER, word(file, 6)).map((frame) => ({
    header: frame.subarray(0, FRAME_HEADER),
    chunks: blocks(frame, FRAME_HEADER, dword(frame, 12) || word(frame, 6)),
  }));

  const layers = frames.flatMap(({ chunks }) => chunks.filter((chunk) => word(chunk, 4) === LAYER));
  const [shown, tilesets] = [new Set<Uint8Array | undefined>(), new Set<number>()];
  /** Whether each group that the next layer could be in is shown, outermost first. */
  const groups: boolean[] = [];
  for (const layer of layers) {
    const [flags, kind, depth] = [word(layer, 6), word(layer, 8), word(layer, 10)];
    groups.splice(depth);
    const isShown = (flags & (VISIBLE | REFERENCE)) === VISIBLE && groups.at(-1) !== false;
    if (kind === GROUP_LAYER) groups.push(isShown);
    if (isShown) shown.add(layer);
    if (isShown && kind === TILEMAP_LAYER) tilesets.add(dword(layer, LAYER_NAME + 2 + word(layer, LAYER_NAME)));
  }

  const trimmed = (chunk: Uint8Array): Uint8Array[] => {
    const kind = word(chunk, 4);
    if (kind === CEL) return shown.has(layers[word(chunk, CHUNK_HEADER)]) ? [chunk] : [];
    if (kind === TILESET) return tilesets.has(dword(chunk, CHUNK_HEADER)) ? [chunk] : [];
    if (kind !== LAYER) return KEPT.includes(kind) ? [chunk] : [];
    if (shown.has(chunk)) return [chunk];
    // A hidden layer stays, with no name, because cels name their layers by number.
    const afterName = chunk.subarray(LAYER_NAME + 2 + word(chunk, LAYER_NAME));
    return [block([chunk.subarray(0, LAYER_NAME), new Uint8Array(2), afterName])];
  };
  const rebuilt = frames.map(({ header, chunks }) => {
    const kept = chunks.flatMap(trimmed);
    const frame = block([header, ...kept]);
    viewOf(frame).setUint16(6, Math.min(kept.length, 0xffff), true);
    viewOf(frame).setUint32(12, kept.length, true);
    return frame;
  });
  return block([file.subarray(0, FILE_HEADER), ...rebuilt]);
}
