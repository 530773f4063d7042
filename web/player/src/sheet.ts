import { button, el } from "./dom";

/** Pixels that may be out of sight without a word being hidden. */
const slack = 6;
/** The share of its height by which the sheet turns, so that the last rows stay in view. */
const pageTurn = 0.8;

/** Holds the text and the menu at their full height, and scrolls when they are taller than the screen. */
export class Sheet {
  readonly element = el("div", "weft-sheet");
  /** Shows while there is more below. */
  readonly more = button(undefined, () => this.turn(1), "weft-more");
  private readonly resizing = new ResizeObserver(() => this.measure());

  constructor(
    parts: HTMLElement[],
    private readonly hasMoreChanged: () => void,
  ) {
    this.element.append(...parts);
    this.more.hidden = true;
    this.element.addEventListener("scroll", () => this.measure());
    for (const element of [this.element, ...parts]) this.resizing.observe(element);
  }

  get hasMore(): boolean {
    return !this.more.hidden;
  }

  /** Scrolls by nearly a screenful. */
  turn(step: 1 | -1): void {
    this.element.scrollTop += step * pageTurn * this.element.clientHeight;
    this.measure();
  }

  /** Shows as much as fits from the beginning of a part. Unless that is `fresh`, it never scrolls back for it. */
  reveal(part: HTMLElement, fresh: boolean): void {
    this.measure();
    this.element.scrollTop = Math.max(part.offsetTop - slack, fresh ? 0 : this.element.scrollTop);
    this.measure();
  }

  close(): void {
    this.resizing.disconnect();
  }

  private measure(): void {
    const { element } = this;
    element.classList.toggle("weft-crowded", element.scrollHeight > element.clientHeight + slack);
    const hasMore = element.scrollHeight - element.scrollTop > element.clientHeight + slack;
    if (hasMore === this.hasMore) return;
    this.more.hidden = !hasMore;
    this.hasMoreChanged();
  }
}
