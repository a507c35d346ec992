// Cuts a MagicaVoxel file down to what is drawn. The layout is in the `voxel-model` repository of its maker.

import { joined } from "../text.ts";

/** The file's header, and that of its `MAIN` chunk. */
const START = 20;
const CHUNK_HEADER = 12;

export const isVox = (bytes: Uint8Array): boolean => new TextDecoder().decode(bytes.subarray(0, 4)) === "VOX ";

/** Reads the values of a chunk in order. */
class Reader {
  #at = CHUNK_HEADER;
  readonly #chunk: Uint8Array;

  constructor(chunk: Uint8Array) {
    this.#chunk = chunk;
  }

  number(): number {
    this.#at += 4;
    return new DataView(this.#chunk.buffer, this.#chunk.byteOffset, this.#chunk.length).getInt32(this.#at - 4, true);
  }

  text(): string {
    const length = this.number();
    this.#at += length;
    return new TextDecoder().decode(this.#chunk.subarray(this.#at - length, this.#at));
  }

  list<T>(item: () => T): T[] {
    return Array.from({ length: this.number() }, item);
  }

  /** Reads a dictionary, and gives whether it hides what it describes. */
  isHidden(): boolean {
    return new Map(this.list(() => [this.text(), this.text()] as const)).get("_hidden") === "1";
  }
}

/** A node of the scene graph. */
interface Node {
  readonly isHidden: boolean;
  readonly children: readonly number[];
  readonly layer?: number;
  readonly models?: readonly number[];
}

function nodeOf(kind: string, from: Reader): Node {
  const isHidden = from.isHidden();
  if (kind === "nGRP") return { isHidden, children: from.list(() => from.number()) };
  if (kind === "nTRN") {
    const [child, _reserved, layer] = [from.number(), from.number(), from.number()];
    return { isHidden, children: [child], layer };
  }
  const models = from.list(() => [from.number(), from.isHidden()] as const).map(([model]) => model);
  return { isHidden, children: [], models };
}

/** The file with no voxels in the models that only hidden nodes and layers show. Their sizes stay. */
export function trimVox(file: Uint8Array): Uint8Array {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const chunks: { kind: string; bytes: Uint8Array }[] = [];
  for (let at = START, end = at; at + CHUNK_HEADER <= file.length; at = end) {
    end = at + CHUNK_HEADER + view.getUint32(at + 4, true) + view.getUint32(at + 8, true);
    chunks.push({ kind: new TextDecoder().decode(file.subarray(at, at + 4)), bytes: file.subarray(at, end) });
  }

  const [nodes, hiddenLayers] = [new Map<number, Node>(), new Set<number | undefined>()];
  for (const { kind, bytes } of chunks.filter(({ kind }) => /^(nTRN|nGRP|nSHP|LAYR)$/.test(kind))) {
    const from = new Reader(bytes);
    const id = from.number();
    if (kind !== "LAYR") nodes.set(id, nodeOf(kind, from));
    else if (from.isHidden()) hiddenLayers.add(id);
  }
  if (nodes.size === 0) return file;
  const [reached, shown] = [new Set([0]), new Set<number>()];
  for (const id of reached) {
    const node = nodes.get(id);
    if (!node || node.isHidden || hiddenLayers.has(node.layer)) continue;
    for (const child of node.children) reached.add(child);
    for (const model of node.models ?? []) shown.add(model);
  }

  const empty = new Uint8Array([...new TextEncoder().encode("XYZI"), 4, ...new Uint8Array(11)]);
  let models = 0;
  const kept = chunks.map(({ kind, bytes }) => (kind === "XYZI" && !shown.has(models++) ? empty : bytes));
  const whole = joined([file.subarray(0, START), ...kept]);
  new DataView(whole.buffer).setUint32(START - 4, whole.length - START, true);
  return whole;
}
