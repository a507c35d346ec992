// Small maps and Aseprite files, written from their formats' descriptions.

/** A map of `side` by `side` tiles of 16 pixels, all the first tile of `tileset`. */
export function tmx(tileset: string, side = 2, attributes = "", layers = tileLayer("ground", side)): string {
  const size = `width="${side}" height="${side}" tilewidth="16" tileheight="16"`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map orientation="orthogonal" ${size} ${attributes}><tileset firstgid="1" source="${tileset}"/>${layers}</map>`;
}

export function tileLayer(name: string, side: number, attributes = ""): string {
  const cells = Array(side * side).fill(1);
  return `<layer name="${name}" width="${side}" height="${side}" ${attributes}><data encoding="csv">${cells}</data></layer>`;
}

export const tsx = (image: string): string =>
  `<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="${image}" width="16" height="16"/></tileset>`;

export const ldtkTileset = (uid: number, relPath: string): object => ({
  uid,
  identifier: relPath,
  relPath,
  pxWid: 16,
  pxHei: 16,
  tileGridSize: 16,
});

export const ldtkLayer = (name: string, tileset: number, more: object = {}): object => ({
  __identifier: name,
  __type: "Tiles",
  __gridSize: 16,
  __cWid: 1,
  __tilesetDefUid: tileset,
  gridTiles: [{ px: [0, 0], src: [0, 0] }],
  ...more,
});

export const ldtkLevel = (identifier: string, layerInstances: object[] | null, more: object = {}): object => ({
  identifier,
  pxWid: 16,
  pxHei: 16,
  layerInstances,
  ...more,
});

const words = (...values: number[]): Buffer => Buffer.from(new Uint16Array(values).buffer);
const text = (value: string): Buffer => Buffer.concat([words(value.length), Buffer.from(value)]);

/** The parts, after their length with its own four bytes. */
function sized(...parts: Buffer[]): Buffer {
  const whole = Buffer.concat([Buffer.alloc(4), ...parts]);
  whole.writeUInt32LE(whole.length);
  return whole;
}

export interface AsepriteLayer {
  readonly name: string;
  /** 1 is visible, and 64 is a reference layer. */
  readonly flags: number;
  readonly depth?: number;
  /** The one colour of its cel, as `#rrggbb`. A layer with none is a group. */
  readonly color?: string;
  readonly note?: string;
}

/** One frame of 16 by 16 pixels, with its cels stored raw so that their colours can be searched for. */
export function aseprite(layers: readonly AsepriteLayer[]): Buffer {
  const chunks = layers.flatMap(({ name, flags, depth = 0, color, note }) => [
    sized(words(0x2004, flags, color ? 0 : 1, depth, 0, 0, 0, 255, 0), text(name)),
    ...(note ? [sized(words(0x2020, 1, 0), text(note))] : []),
  ]);
  for (const [index, { color }] of layers.entries()) {
    if (!color) continue;
    const pixels = Buffer.alloc(4 * 16 * 16, `${color.slice(1)}ff`, "hex");
    chunks.push(sized(words(0x2005, index, 0, 0), Buffer.from([255]), Buffer.alloc(9), words(16, 16), pixels));
  }
  const frame = sized(words(0xf1fa, chunks.length, 100, 0, chunks.length, 0), ...chunks);
  return sized(words(0xa5e0, 1, 16, 16, 32, 1, 0), Buffer.alloc(110), frame);
}

const numbers = (...values: number[]): Buffer => Buffer.from(new Int32Array(values).buffer);

/** A MagicaVoxel file with a cube of 8 voxels a side, and these bytes as the voxels of a model on a hidden layer. */
export function vox(hidden: Buffer): Buffer {
  const chunk = (kind: string, ...parts: Buffer[]): Buffer =>
    Buffer.concat([Buffer.from(kind), numbers(Buffer.concat(parts).length, 0), ...parts]);
  const cube = Buffer.from(Array.from({ length: 512 }, (_, at) => [at & 7, (at >> 3) & 7, at >> 6, 9]).flat());
  const hides = Buffer.concat([numbers(1, 7), Buffer.from("_hidden"), numbers(1), Buffer.from("1")]);
  const body = Buffer.concat([
    ...[chunk("SIZE", numbers(8, 8, 8)), chunk("XYZI", numbers(512), cube)],
    ...[chunk("SIZE", numbers(255, 255, 255)), chunk("XYZI", numbers(hidden.length / 4), hidden)],
    ...[chunk("nTRN", numbers(0, 0, 1, -1, -1, 1, 0)), chunk("nGRP", numbers(1, 0, 2, 2, 4))],
    ...[chunk("nTRN", numbers(2, 0, 3, -1, 0, 1, 0)), chunk("nSHP", numbers(3, 0, 1, 0, 0))],
    ...[chunk("nTRN", numbers(4, 0, 5, -1, 1, 1, 0)), chunk("nSHP", numbers(5, 0, 1, 1, 0))],
    ...[chunk("LAYR", numbers(0, 0, -1)), chunk("LAYR", numbers(1), hides, numbers(-1))],
  ]);
  return Buffer.concat([Buffer.from("VOX "), numbers(150), Buffer.from("MAIN"), numbers(0, body.length), body]);
}
