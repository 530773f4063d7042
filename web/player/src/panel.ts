import { pastLine } from "./dialogue";
import { button, el, fill } from "./dom";
import type { Line } from "./protocol";
import type { Words } from "./words";

export type Page = "history" | "save" | "load" | "settings" | "gallery" | "endings" | "credits";

/** The pages that have only text, which take the focus themselves so that keys scroll them. */
const readOnly: Page[] = ["history", "endings", "credits"];

export interface PanelContent {
  page: Page;
  pages: Page[];
  body: HTMLElement;
  words: Words;
  open(page: Page): void;
  close(): void;
  /** Goes to the title screen, where that is on offer. */
  quit?: () => void;
}

/** The game's menu: one dialog with several pages. */
export class Panel {
  readonly element = el("div", { class: "weft-panel", role: "dialog", "aria-modal": "true", hidden: "" });
  page?: Page;

  show({ page, pages, body, words, open, close, quit }: PanelContent): void {
    // Drawing the same page again keeps the player's place in it.
    const controls = () => [...this.element.querySelectorAll<HTMLElement>("button:enabled, input, select")];
    const same = page === this.page;
    const focused = same ? controls().indexOf(document.activeElement as HTMLElement) : -1;
    const scrolled = same ? (this.element.querySelector(".weft-page")?.scrollTop ?? 0) : 0;

    const tabs = pages.map((name) => button(words[name], () => open(name), "weft-tab"));
    for (const [i, tab] of tabs.entries()) tab.dataset.page = pages[i];
    const current = tabs[pages.indexOf(page)];
    current?.setAttribute("aria-current", "page");
    const closer = button("×", close, "weft-close");
    closer.ariaLabel = words.close;
    const scroller = el("div", "weft-page", body);
    const nav = el("nav", { "aria-label": words.menu }, ...tabs, quit && button(words.title, quit, "weft-tab"));
    fill(this.element, el("div", "weft-panel-head", nav, closer), scroller);
    this.page = page;
    this.element.ariaLabel = words[page];
    this.element.hidden = false;
    if (readOnly.includes(page)) scroller.tabIndex = 0;
    (readOnly.includes(page) ? scroller : (controls()[focused] ?? current))?.focus();
    scroller.scrollTop = page === "history" ? scroller.scrollHeight : scrolled;
  }

  hide(): void {
    this.page = undefined;
    this.element.hidden = true;
    fill(this.element);
  }
}

export function historyPage(lines: Line[], words: Words): HTMLElement {
  if (lines.length === 0) return el("p", "weft-hint", words.noHistory);
  return el("ol", "weft-history", ...lines.map((line) => pastLine("li", line)));
}
