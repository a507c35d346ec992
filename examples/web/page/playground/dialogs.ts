// Questions that wait for an answer, and notices that do not.

import { byId, element } from "../common/dom.ts";

const NOTICE_MILLISECONDS = 8000;

/** Gives the index of the chosen answer, or `undefined` if the question was cancelled. */
export function ask(title: string, text: string, ...answers: string[]): Promise<number | undefined> {
  const buttons = answers.map((answer, index) =>
    element("button", { value: String(index), className: index === 0 ? "primary" : "" }, answer),
  );
  const cancel = element("button", { value: "", autofocus: true }, "Cancel");
  const form = element("form", { method: "dialog", className: "answers" }, ...buttons, cancel);
  const dialog = element("dialog", { className: "question", ariaLabel: title });
  dialog.append(element("h2", {}, title), element("p", {}, text), form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "" ? undefined : Number(dialog.returnValue));
    };
  });
}

export interface Action {
  readonly label: string;
  readonly run: () => void;
}

/** Shows a notice in place of the last one. One with an action stays until it is closed. */
export function notify(text: string, action?: Action): void {
  const notice = element("div", { className: "notice" }, element("span", {}, text));
  if (action) notice.append(element("button", { className: "primary", onclick: action.run }, action.label));
  else setTimeout(() => notice.remove(), NOTICE_MILLISECONDS);
  notice.append(element("button", { className: "plain", ariaLabel: "Close" }, "×"));
  notice.onclick = (event) => {
    if (event.target instanceof HTMLButtonElement) notice.remove();
  };
  byId("notices", HTMLElement).replaceChildren(notice);
}

export function clearNotice(): void {
  byId("notices", HTMLElement).replaceChildren();
}
