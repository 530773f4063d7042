import { speakerOf } from "./dialogue";
import { button, el, fill } from "./dom";
import type { Line } from "./protocol";
import { richText } from "./text";
import type { Words } from "./words";

export type Page = "history" | "save" | "load" | "settings";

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

/** The game's menu: one dialog with a page for each of history, saving, loading and settings. */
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
    const current = tabs[pages.indexOf(page)];
    current?.setAttribute("aria-current", "page");
    const closer = button("×", close, "weft-close");
    closer.ariaLabel = words.close;
    const scroller = el("div", "weft-page", body);
    const nav = el("nav", { "aria-label": words.menu }, ...tabs, quit && button(words.title, quit, "weft-tab"));
    fill(this.element, el("header", {}, nav, closer), scroller);
    this.page = page;
    this.element.ariaLabel = words[page];
    this.element.hidden = false;
    if (page === "history") scroller.tabIndex = 0;
    (page === "history" ? scroller : (controls()[focused] ?? current))?.focus();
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
  const entry = (line: Line) =>
    el("li", line.picked ? "weft-picked" : {}, speakerOf(line), el("p", { dir: "auto" }, ...richText(line.runs)));
  return el("ol", "weft-history", ...lines.map(entry));
}
