// The text editor. Each file keeps its own undo history and cursor.

import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Text, Transaction } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import type { Problem } from "../common/files.ts";
import { languageOf } from "./languages.ts";
import { changesBetween } from "./merge.ts";
import { textOf } from "./text.ts";

const lineOf = (text: Text, number: number) => text.line(Math.min(number, text.lines));

/** Marks a change that brings the editor up to date with its file, and so is not an edit to save. */
const CATCHING_UP = Annotation.define<true>();

export class Editor {
  /** Called when the user moves the cursor, with the text up to the end of its line. */
  onCursor: (before: string) => void = () => {};

  readonly #view: EditorView;
  readonly #onEdit: (text: string) => void;
  readonly #states = new Map<string, EditorState>();
  #key = "";

  constructor(parent: HTMLElement, onEdit: (text: string) => void) {
    this.#view = new EditorView({ parent });
    this.#onEdit = onEdit;
  }

  /**
   * Shows a file. If it has changed since it was last shown, the cursor and the undo history move with the change.
   * The change itself can be undone only if it `isUndoable`, which another tab's is not.
   */
  show(project: string, path: string, bytes: Uint8Array | undefined, isUndoable: boolean): void {
    const [view, key, text] = [this.#view, JSON.stringify([project, path]), textOf(bytes)];
    this.#states.set(this.#key, view.state);
    this.#key = key;
    const kept = this.#states.get(key);
    // Saving a file in another encoding would lose what could not be decoded.
    const isReadOnly = text === undefined;
    const content = text ?? new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
    const state = kept?.readOnly === isReadOnly ? kept : this.#create(path, content, isReadOnly);
    if (state !== view.state) {
      view.setState(state);
      view.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head, { y: "center" }) });
    }
    const before = state.doc.toString();
    if (before === content) return;
    const history = isUndoable ? isolateHistory.of("full") : Transaction.addToHistory.of(false);
    view.dispatch({ changes: changesBetween(before, content), annotations: [CATCHING_UP.of(true), history] });
  }

  /** Marks problems of the file that is shown. */
  mark(problems: readonly Problem[]): void {
    const { state } = this.#view;
    const diagnostics = problems.flatMap(({ line, severity, message, help }): Diagnostic[] => {
      if (line === undefined) return [];
      const { from, to, text } = lineOf(state.doc, line);
      const indent = text.length - text.trimStart().length;
      return [{ from: from + indent, to, severity, message: help ? `${message}\nhelp: ${help}` : message }];
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  goTo(line: number): void {
    const anchor = lineOf(this.#view.state.doc, line).to;
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }

  /** Selects some text and scrolls to it, without taking the focus. */
  reveal(from: number, to: number): void {
    this.#view.dispatch({
      selection: { anchor: to, head: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
  }

  travel(way: "undo" | "redo"): void {
    (way === "undo" ? undo : redo)(this.#view);
  }

  #create(path: string, doc: string, isReadOnly: boolean): EditorState {
    const extensions = [
      lintGutter(),
      lineNumbers(),
      history(),
      drawSelection(),
      highlightActiveLine(),
      bracketMatching(),
      languageOf(path),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.lineWrapping,
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": path }),
      EditorState.readOnly.of(isReadOnly),
      EditorView.updateListener.of((update) => {
        const isEdit = update.transactions.some((step) => step.docChanged && !step.annotation(CATCHING_UP));
        if (isEdit) this.#onEdit(update.state.doc.toString());
        if (!update.transactions.some((step) => step.isUserEvent("select"))) return;
        const { doc, selection } = update.state;
        this.onCursor(doc.sliceString(0, doc.lineAt(selection.main.head).to));
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}
