import { button, el, fill } from "./dom";

/** What the player is told outside the text box: a note, or a problem. */
export class Notices {
  readonly toast = el("div", { class: "weft-toast", role: "alert" });
  private readonly resizing = new ResizeObserver(() => this.makeRoom());
  private timer?: number;

  constructor(private readonly root: HTMLElement) {
    this.resizing.observe(this.toast);
  }

  close(): void {
    this.resizing.disconnect();
  }

  /** A problem stays until it is closed, so the screen makes room for it and nothing is covered. */
  private makeRoom(): void {
    const height = this.toast.classList.contains("weft-problem") ? this.toast.offsetHeight : 0;
    this.root.style.setProperty("--weft-notice", height ? `calc(${height}px + 1.6em)` : "0px");
  }

  /** Shows a note for a moment, or a problem until it is closed. */
  show(message: string, closeLabel?: string): void {
    clearTimeout(this.timer);
    const closer = closeLabel !== undefined && button("×", () => this.clear(), "weft-close");
    if (closer) closer.ariaLabel = closeLabel;
    else this.timer = window.setTimeout(() => this.clear(), 2500);
    this.toast.classList.toggle("weft-problem", Boolean(closer));
    fill(this.toast, el("span", { dir: "auto" }, message), closer);
    this.makeRoom();
  }

  clear(): void {
    fill(this.toast);
    this.makeRoom();
  }
}
