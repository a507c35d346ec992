// Offers the keys, tables and values of the scene format, from its schema.

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
  pickedCompletion,
} from "@codemirror/autocomplete";
import { choicesOf, keysAt, lookUp, namesFor, ROOT } from "./schema.ts";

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

/** The keys of the inline tables that are open at the end of a line, and the text of the entry that it ends in. */
function withinBraces(typed: string): { keys: string[]; entry: string } {
  const open: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of typed.matchAll(/"[^"]*"?|[{}[\],]/g)) {
    if (mark === "{") open.push(typed.slice(start, index).split("=")[0]?.trim() ?? "");
    if (mark === "}") open.pop();
    depth += mark === "[" ? 1 : mark === "]" ? -1 : 0;
    if (mark === "{" || (mark === "," && depth === 0)) start = index + 1;
  }
  return { keys: open.flatMap((key) => key.split(".")), entry: typed.slice(start).trimStart() };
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
  const table: string[] = header?.match(/"[^"]*"|[^.\s]+/g) ?? [];
  const { keys: inline, entry } = withinBraces(typed);
  table.push(...inline);
  const [, key, value] = /^([\w.-]+)\s*=\s*\[?("?[\w-]*)$/.exec(entry) ?? [];
  if (key !== undefined && value !== undefined) {
    const names = namesFor(key, state.doc.toString()).map((label) => ({ label }));
    const options = [...choicesOf(lookUp([...table, ...key.split(".")]) ?? {}), ...names];
    return offer(context, [value, rest(/^"?[\w-]*"?/)], options);
  }
  if (!/^[\w.]*$/.test(entry) || (entry === "" && !explicit)) return null;
  const parents = entry.split(".");
  const word = parents.pop() ?? "";
  const options = keysAt([...table, ...parents]).map(([label, { description }]) => ({
    label,
    info: description ?? "",
  }));
  return offer(context, [word, rest(/^\w*/)], options, /^[\w.]*\s*=/.test(after) ? "" : " = ");
}
