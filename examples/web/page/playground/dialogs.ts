// Questions that wait for an answer, and notices that do not.

import { byId, element } from "../common/dom.ts";

const NOTICE_MILLISECONDS = 8000;

/** Shows a question over the page, and gives the value of the button that was pressed. Cancelling gives "". */
function question(title: string, content: HTMLElement, answers: readonly string[]): Promise<string> {
  const buttons = answers.map((answer, index) =>
    element("button", { value: String(index), className: index === 0 ? "primary" : "" }, answer),
  );
  const cancel = element("button", { value: "", autofocus: true, formNoValidate: true }, "Cancel");
  const form = element(
    "form",
    { method: "dialog" },
    content,
    element("div", { className: "answers" }, ...buttons, cancel),
  );
  const dialog = element("dialog", { className: "question", ariaLabel: title }, element("h2", {}, title), form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

/** Gives the index of the chosen answer, or `undefined` if the question was cancelled. */
export async function ask(title: string, text: string, ...answers: string[]): Promise<number | undefined> {
  const value = await question(title, element("p", {}, text), answers);
  return value === "" ? undefined : Number(value);
}

/** Gives the name that was typed, or `undefined` if the question was cancelled. */
export async function askName(title: string, value: string, verb: string): Promise<string | undefined> {
  const input = element("input", { value, ariaLabel: "Name", autofocus: true, required: true, pattern: ".*\\S.*" });
  input.onfocus = () => input.select();
  return (await question(title, input, [verb])) === "" ? undefined : input.value.trim();
}

export interface Action {
  readonly label: string;
  readonly run: () => void;
}

export interface NoticeOptions {
  readonly action?: Action | undefined;
  /** Whether it stays until it is closed, as one with an action does. */
  readonly stays?: boolean;
}

/** Shows a notice in place of the last one. */
export function notify(text: string, { action, stays = false }: NoticeOptions = {}): void {
  const notice = element("div", { className: "notice" }, element("span", {}, text));
  if (action) notice.append(element("button", { className: "primary", onclick: action.run }, action.label));
  else if (!stays) setTimeout(() => notice.remove(), NOTICE_MILLISECONDS);
  notice.append(element("button", { className: "plain", ariaLabel: "Close" }, "×"));
  notice.onclick = (event) => {
    if (event.target instanceof HTMLButtonElement) notice.remove();
  };
  byId("notices", HTMLElement).replaceChildren(notice);
}

/** Cancels every question and clears the notice, since they were about a scene that is no longer open. */
export function dismissAll(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close("");
  byId("notices", HTMLElement).replaceChildren();
}
