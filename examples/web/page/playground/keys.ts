// The panel of a table's keys, made from the schema. Each control writes its value into the scene's text.

import { withoutKey, withSetting } from "#pixloom";
import { byId, element, showChildren } from "../common/dom.ts";
import { filesOf } from "./project.ts";
import { parseScene, quoted } from "./scene-file.ts";
import { choicesOf, keysAt, namesFor, ROOT, type Schema } from "./schema.ts";
import { textOf } from "./text.ts";
import type { Workspace } from "./workspace.ts";

/** A value as TOML on one line. */
function inline(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value).replace("Infinity", "inf");
  const entries = Object.entries(value).map(([key, item]) => `${keyOf(key)} = ${inline(item)}`);
  return `{ ${entries.join(", ")} }`;
}

const keyOf = (name: string): string => (/^[\w-]+$/.test(name) ? name : quoted(name));
const namesIn = (table: string): string[] =>
  (table.match(/"[^"]*"|[^.\s]+/g) ?? []).map((name) => name.replace(/^"(.*)"$/, "$1"));

/** The table in whose lines the text `before` the cursor ends, as a setting names it. */
export function tableAfter(before: string): string | undefined {
  const headers = [...before.matchAll(/^\s*\[(\[?)\s*([a-z][^\]\n]*?)\s*\]/gm)];
  const [, , name = ""] = headers.at(-1) ?? [];
  const [top = "", ...rest] = name.split(".");
  const count = headers.filter(([, isList, other]) => isList && other === top).length;
  return count > 0 ? [top, count - 1, ...rest].join(".") : name || undefined;
}

interface Control {
  readonly inputs: readonly (HTMLInputElement | HTMLSelectElement)[];
  /** Shows the key's value, which is `undefined` if the text does not give it. */
  readonly show: (value: unknown) => void;
}

/** `set` takes TOML, or nothing to remove the key. */
function controlFor(schema: Schema, set: (value: string) => void): Control {
  const fallback = /Default: ("[^"]*"|\[[^\]]*\]|-?[\d.]*\d|true|false)/.exec(schema.description ?? "")?.[1] ?? "";
  const isWord = schema.type === "string" || schema.type === "boolean" || schema.enum !== undefined;
  const choices = isWord ? choicesOf(schema) : [];
  if (choices.length > 0) {
    const unset = element("option", { value: "" }, `(${fallback.replaceAll('"', "") || "default"})`);
    const options = choices.map(({ label, info }) =>
      element("option", { value: label, title: info }, label.replaceAll('"', "")),
    );
    const select = element("select", { onchange: () => set(select.value) }, unset, ...options);
    return {
      inputs: [select],
      show: (value) => Object.assign(select, { value: value === undefined ? "" : inline(value) }),
    };
  }

  const isText = schema.type === "string";
  const field = element("input", { placeholder: isText ? fallback.replaceAll('"', "") : fallback, spellcheck: false });
  // A field holds one line, so a text's line ends are shown as `\n`.
  field.onchange = () =>
    set(isText && field.value !== "" ? quoted(field.value.replaceAll("\\n", "\n")) : field.value.trim());
  const showText = (value: unknown): void => {
    field.value = value === undefined ? "" : isText ? String(value).replaceAll("\n", "\\n") : inline(value);
  };

  const least = schema.minimum ?? schema.exclusiveMinimum;
  const isColor = schema.pattern?.startsWith("^#") === true;
  if (!isColor && (least === undefined || schema.maximum === undefined || schema.maximum - least > 1000)) {
    return { inputs: [field], show: showText };
  }
  const step = schema.type === "integer" || (schema.maximum ?? 0) - (least ?? 0) > 10 ? "1" : "0.01";
  const picker = element(
    "input",
    isColor ? { type: "color" } : { type: "range", min: `${least}`, max: `${schema.maximum}`, step },
  );
  const current = (): string => longColor(field.value || fallback.replaceAll('"', ""));
  // A colour picker has no alpha, so the colour keeps its own.
  picker.onchange = () => set(isColor ? quoted(picker.value + current().slice(7)) : picker.value);
  const show = (value: unknown): void => {
    showText(value);
    picker.value = isColor ? current().slice(0, 7).padEnd(7, "0").replace(/^./, "#") : field.value || fallback;
  };
  return { inputs: [picker, field], show };
}

/** `#rgb` and `#rgba` with each digit doubled. */
const longColor = (color: string): string => (color.length < 7 ? color.replace(/\w/g, "$&$&") : color);

export class KeyPanel {
  readonly #workspace: Workspace;
  readonly #panel = byId("keys", HTMLElement);
  readonly #choice = byId("table", HTMLSelectElement);
  /** The table that is wanted, and the one that the controls were made for. */
  #table = "canvas";
  #built: { table: string; controls: Map<string, Control> } | undefined;
  /** The control whose new value has not been written yet. */
  #typedIn: EventTarget | null = null;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    const button = byId("show-keys", HTMLButtonElement);
    button.onclick = () => {
      this.#panel.hidden = !this.#panel.hidden;
      button.ariaPressed = String(!this.#panel.hidden);
      this.update();
    };
    for (const type of ["input", "change", "focusout"]) {
      const note = ({ target }: Event): void => {
        this.#typedIn = type === "input" ? target : null;
      };
      this.#panel.addEventListener(type, note, { capture: true });
    }
    this.#choice.onchange = () => this.update(this.#choice.value);
  }

  /** Shows the text's values, for another table if one is given. */
  update(table = this.#table): void {
    this.#table = table;
    if (this.#panel.hidden) return;
    const { project, loads } = this.#workspace;
    const text = textOf(filesOf(project).get(project.entry)) ?? "";
    let scene: unknown;
    try {
      scene = parseScene(text);
    } catch {
      // The list of problems says what is wrong.
    }
    byId("key-list", HTMLFieldSetElement).disabled = scene === undefined && !loads;
    if (scene === undefined) return;

    const valuesAt = (table: string): Record<string, unknown> | undefined =>
      namesIn(table).reduce(
        (parent: Record<string, unknown> | undefined, name) => parent?.[name] as typeof parent,
        Object(scene),
      );
    const tables = Object.entries(ROOT.properties ?? {}).flatMap(([name, schema]) =>
      schema.properties ? name : Object.keys(valuesAt(name) ?? {}).map((key) => `${name}.${keyOf(key)}`),
    );
    if (!tables.includes(table) && !valuesAt(table)) this.#table = "canvas";
    const option = (table: string): HTMLElement =>
      element("option", { value: table }, [table, valuesAt(table)?.name ?? []].flat().join(": "));
    showChildren(this.#choice, [...new Set([...tables, this.#table])].map(option));
    this.#choice.value = this.#table;

    if (this.#built?.table !== this.#table) this.#build(this.#table, text);
    for (const [key, control] of this.#built?.controls ?? []) {
      // A value that is being typed is left alone.
      if (!control.inputs.some((input) => input === this.#typedIn)) control.show(valuesAt(this.#table)?.[key]);
    }
  }

  #build(table: string, text: string): void {
    const set = (key: string, value: string): void => {
      const { project } = this.#workspace;
      const text = textOf(filesOf(project).get(project.entry)) ?? "";
      const [{ entry }, name] = [project, `${table}.${key}`];
      this.#workspace.setSceneText(
        value ? withSetting(entry, text, `${name}=${value}`) : withoutKey(entry, text, name),
      );
    };
    const path = namesIn(table);
    const isList = ROOT.properties?.[path[0] ?? ""]?.items !== undefined;
    const controls = new Map<string, Control>();
    const rows = keysAt(isList ? path.filter((_, index) => index !== 1) : path).map(([key, schema]) => {
      const control = controlFor(schema, (value) => set(key, value));
      const remove = element("button", { className: "plain", ariaLabel: `Remove ${key}`, title: `Remove ${key}` }, "×");
      remove.onclick = () => set(key, "");
      const show = (value: unknown): void => {
        control.show(value);
        remove.disabled = value === undefined;
      };
      controls.set(key, { ...control, show });
      for (const input of control.inputs) input.ariaLabel = key;
      const values = namesFor(key, text).map((name) => (schema.type === "string" ? name.slice(1, -1) : name));
      const names = element("datalist", { id: `names-${key}` }, ...values.map((value) => element("option", { value })));
      if (values.length > 0) control.inputs.at(-1)?.setAttribute("list", names.id);
      return element(
        "div",
        { title: schema.description ?? "" },
        element("span", {}, key),
        ...control.inputs,
        names,
        remove,
      );
    });
    byId("key-list", HTMLFieldSetElement).replaceChildren(...rows);
    this.#built = { table, controls };
    this.#panel.scrollTop = 0;
  }
}
