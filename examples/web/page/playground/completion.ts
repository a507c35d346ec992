// Offers the keys, tables and values of the scene format, from its schema.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import sceneSchema from "../../../../docs/scene.schema.json" with { type: "json" };

interface Schema {
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly const?: unknown;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema;
  readonly oneOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
}

const ROOT = sceneSchema as Schema;

function lookUp(path: readonly string[]): Schema | undefined {
  return path.reduce<Schema | undefined>((table, name) => {
    const named = typeof table?.additionalProperties === "object" ? table.additionalProperties : undefined;
    const value = table?.properties?.[name] ?? named;
    return value?.items?.properties ? value.items : value;
  }, ROOT);
}

function valuesOf(schema: Schema): Completion[] {
  if (schema.type === "boolean") return [{ label: "true" }, { label: "false" }];
  if (schema.const !== undefined) return [{ label: JSON.stringify(schema.const), info: schema.description ?? "" }];
  return (schema.oneOf ?? schema.anyOf ?? []).flatMap(valuesOf);
}

function headers(): Completion[] {
  return Object.entries(ROOT.properties ?? {}).flatMap(([name, schema]) => {
    const info = schema.description ?? "";
    if (schema.items?.properties) return { label: `[[${name}]]`, info };
    if (typeof schema.additionalProperties === "object") return { label: `[${name}.name]`, info };
    return schema.properties ? { label: `[${name}]`, info } : [];
  });
}

export function completeScene({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.doc.lineAt(pos);
  const typed = state.sliceDoc(line.from, pos).trimStart();
  const from = (word: string): number => pos - word.length;
  if (/^\[+[a-z]*$/.test(typed)) return { from: from(typed), options: headers() };

  const header = [...state.sliceDoc(0, line.from).matchAll(/^\s*\[+\s*([a-z][^\]\n]*)\]/gm)].at(-1)?.[1];
  const table = header?.match(/"[^"]*"|[^.\s]+/g) ?? [];
  const [, key, value] = /^([\w.-]+)\s*=\s*("?[\w-]*)$/.exec(typed) ?? [];
  if (key !== undefined && value !== undefined) {
    return { from: from(value), options: valuesOf(lookUp([...table, ...key.split(".")]) ?? {}) };
  }
  if (!/^[\w.]*$/.test(typed) || (typed === "" && !explicit)) return null;
  const parents = typed.split(".");
  const word = parents.pop() ?? "";
  const keys = Object.entries(lookUp([...table, ...parents])?.properties ?? {});
  const rest = state.sliceDoc(pos, line.to).includes("=") ? "" : " = ";
  return {
    from: from(word),
    options: keys.map(([label, { description }]) => ({ label, apply: label + rest, info: description ?? "" })),
  };
}
