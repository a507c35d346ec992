// Offers the keys, tables and values of the scene format, from its schema.

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
  pickedCompletion,
} from "@codemirror/autocomplete";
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

/**
 * Offers options for a word whose `start` is before the cursor and whose `rest` is after it. One that is accepted
 * replaces both, and is followed by `ending`. A word that is complete gets none unasked, so that Enter starts a line.
 */
function offer(
  { pos, explicit }: CompletionContext,
  [start, rest]: readonly [string, string],
  options: readonly Completion[],
  ending = "",
): CompletionResult | null {
  if (!explicit && ending === "" && options.some(({ label }) => label === start + rest)) return null;
  const apply: Completion["apply"] = (view, option, from, to) => {
    const change = insertCompletionText(view.state, option.label + ending, from, to + rest.length);
    view.dispatch({ ...change, annotations: pickedCompletion.of(option) });
  };
  return { from: pos - start.length, options: options.map((option) => ({ ...option, apply })) };
}

export function completeScene(context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  const line = state.doc.lineAt(pos);
  const [above, after] = [state.sliceDoc(0, line.from), state.sliceDoc(pos, line.to)];
  const typed = state.sliceDoc(line.from, pos).trimStart();
  const rest = (pattern: RegExp): string => pattern.exec(after)?.[0] ?? "";
  // The rows of a tilemap are text, however much they look like keys.
  if (above.split(/"""|'''/).length % 2 === 0) return null;
  if (/^\[+[a-z]*$/.test(typed)) {
    // A table that has its own name after a dot keeps it.
    const named = headers().flatMap(({ label, info }) =>
      label.endsWith(".name]") ? { label: label.replace(".name]", ""), info: info ?? "" } : [],
    );
    if (/^\w*\./.test(after)) return offer(context, [typed, rest(/^\w*/)], named);
    return offer(context, [typed, rest(/^\w*\]*/)], headers());
  }

  const header = [...above.matchAll(/^\s*\[+\s*([a-z][^\]\n]*)\]/gm)].at(-1)?.[1];
  const table = header?.match(/"[^"]*"|[^.\s]+/g) ?? [];
  const [, key, value] = /^([\w.-]+)\s*=\s*("?[\w-]*)$/.exec(typed) ?? [];
  if (key !== undefined && value !== undefined) {
    const options = valuesOf(lookUp([...table, ...key.split(".")]) ?? {});
    return offer(context, [value, rest(/^"?[\w-]*"?/)], options);
  }
  if (!/^[\w.]*$/.test(typed) || (typed === "" && !explicit)) return null;
  const parents = typed.split(".");
  const word = parents.pop() ?? "";
  const keys = Object.entries(lookUp([...table, ...parents])?.properties ?? {});
  const options = keys.map(([label, { description }]) => ({ label, info: description ?? "" }));
  return offer(context, [word, rest(/^\w*/)], options, /^[\w.]*\s*=/.test(after) ? "" : " = ");
}
