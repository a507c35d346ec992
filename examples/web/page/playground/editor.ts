// The text editor. Each file keeps its own undo history and cursor.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Text } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import type { Problem } from "../common/files.ts";
import { textOf } from "./kinds.ts";
import { languageOf } from "./languages.ts";

const lineOf = (text: Text, number: number) => text.line(Math.min(number, text.lines));

export class Editor {
  readonly #view: EditorView;
  readonly #onEdit: (text: string) => void;
  readonly #states = new Map<string, EditorState>();
  #key = "";

  constructor(parent: HTMLElement, onEdit: (text: string) => void) {
    this.#view = new EditorView({ parent });
    this.#onEdit = onEdit;
  }

  show(project: string, path: string, bytes: Uint8Array | undefined): void {
    this.#states.set(this.#key, this.#view.state);
    this.#key = JSON.stringify([project, path]);
    const [kept, text] = [this.#states.get(this.#key), textOf(bytes)];
    if (kept && text !== undefined && kept.doc.eq(kept.toText(text))) {
      if (kept === this.#view.state) return;
      this.#view.setState(kept);
    } else {
      // Saving a file in another encoding would lose what could not be decoded.
      this.#view.setState(this.#create(path, text ?? new TextDecoder().decode(bytes), text === undefined));
    }
    this.#view.dispatch({ effects: EditorView.scrollIntoView(this.#view.state.selection.main.head, { y: "center" }) });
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

  /** Adds a paragraph at the end, as one step of undo. */
  append(text: string): void {
    const { doc, readOnly } = this.#view.state;
    if (readOnly) return;
    const insert = (doc.line(doc.lines).length > 0 ? "\n\n" : "\n") + text;
    this.#view.dispatch({ changes: { from: doc.length, insert }, annotations: isolateHistory.of("full") });
    this.goTo(Infinity);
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
        if (update.docChanged) this.#onEdit(update.state.doc.toString());
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}
