// Small helpers for text and bytes.

export const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

/** The text with `\n` at its line ends, as the editor holds it, or `undefined` unless the bytes are UTF-8. */
export function textOf(bytes: Uint8Array | undefined): string | undefined {
  try {
    return bytes && new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    return undefined;
  }
}

export function isSame(one: Uint8Array | undefined, other: Uint8Array | undefined): boolean {
  if (one === other) return true;
  return one !== undefined && one.length === other?.length && one.every((byte, at) => byte === other[at]);
}

export function joined(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const part of parts) {
    whole.set(part, end);
    end += part.length;
  }
  return whole;
}

/** How many names a message lists. */
const MOST_NAMES = 8;

export function listed(names: readonly string[], separator = ", "): string {
  const rest = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(separator) + (rest > 0 ? `${separator}and ${rest} more` : "");
}
