// The scene format's JSON Schema, from which suggestions and the panel of keys are made.

import sceneSchema from "../../../../docs/scene.schema.json" with { type: "json" };

export interface Schema {
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly pattern?: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: number;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema;
  readonly oneOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
}

export const ROOT = sceneSchema as Schema;

/** The form of a value that is a table: the value itself, an item of its list, or one of its alternatives. */
function tableOf(schema: Schema | undefined): Schema | undefined {
  return [schema?.items, ...(schema?.oneOf ?? schema?.anyOf ?? [])].find((form) => form?.properties);
}

/** What a path of names leads to. Lists are passed through, without a number. */
export function lookUp(path: readonly string[]): Schema | undefined {
  return path.reduce<Schema | undefined>((parent, name) => {
    const table = tableOf(parent) ?? parent;
    const named = typeof table?.additionalProperties === "object" ? table.additionalProperties : undefined;
    return table?.properties?.[name] ?? named;
  }, ROOT);
}

/** The keys of the table at a path. */
export function keysAt(path: readonly string[]): [string, Schema][] {
  const schema = lookUp(path);
  return Object.entries((tableOf(schema) ?? schema)?.properties ?? {});
}

/** The words and switches that a key may be, each as TOML. */
export function choicesOf(schema: Schema): { label: string; info: string }[] {
  if (schema.type === "boolean") return ["true", "false"].map((label) => ({ label, info: "" }));
  if (schema.const !== undefined) return [{ label: JSON.stringify(schema.const), info: schema.description ?? "" }];
  if (schema.enum) return schema.enum.map((value) => ({ label: JSON.stringify(value), info: "" }));
  return (schema.oneOf ?? schema.anyOf ?? []).flatMap(choicesOf);
}

/** The keys whose value is a name that the scene declares, and the tables that declare them. */
const NAMED_IN: Partial<Record<string, string>> = {
  parent: "sprite",
  follow: "sprite",
  layer: "layer",
  image: "image",
  shader: "shader",
  recolor: "recolor",
};

/** The names that a key may have in this text, each as TOML. The text need not parse. */
export function namesFor(key: string, text: string): string[] {
  const wanted = NAMED_IN[key];
  return text.split(/^(?=\s*\[+[a-z])/m).flatMap((table) => {
    const [, kind, dotted] = /^\s*\[+(\w+)(?:\.("[^"]*"|[\w-]+))?\]/.exec(table) ?? [];
    const name = dotted ?? /^\s*name\s*=\s*("[^"\n]*")/m.exec(table)?.[1];
    return kind === wanted && name !== undefined ? (name.startsWith('"') ? name : `"${name}"`) : [];
  });
}
