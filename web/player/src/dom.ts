type Child = Node | string | false | undefined;

/** Makes an element. Strings become text nodes, so nothing of a story is ever read as HTML. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: string | Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    element.setAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(label: Child, press: () => void, className = "weft-button"): HTMLButtonElement {
  const element = el("button", { type: "button", class: className }, label);
  element.addEventListener("click", press);
  return element;
}

/** Returns a function that reports whether it is given other data than the last time. */
export function changes(): (data: unknown) => boolean {
  let last: string | undefined;
  return (data) => {
    const before = last;
    last = JSON.stringify(data ?? null);
    return last !== before;
  };
}

/** Moves the focus among the enabled buttons of a group, round the ends. */
export function stepFocus(group: Element, step: 1 | -1): void {
  const items = [...group.querySelectorAll<HTMLElement>("button:enabled, input, select")];
  const at = items.indexOf(document.activeElement as HTMLElement);
  items.at(at < 0 ? Math.min(step, 0) : (at + step) % items.length)?.focus();
}
