// Small typed helpers for the DOM. Text only ever goes in as text nodes.

/** The page's element with this id. */
export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Replaces only the children that differ. A button that is replaced while it is held down loses its click. */
export function showChildren(parent: Element, children: readonly Element[]): void {
  const shown = [...parent.children];
  for (const [index, child] of children.entries()) {
    const old = shown[index];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  }
  for (const old of shown.slice(children.length)) old.remove();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
