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

  /** The menu makes room for any notice, and the game for a problem, which stays until it is closed. */
  private makeRoom(): void {
    const { toast, root } = this;
    const room = toast.offsetHeight ? `calc(${toast.offsetHeight}px + 1.6em)` : "0px";
    root.style.setProperty("--weft-notice", room);
    root.style.setProperty("--weft-problem", toast.classList.contains("weft-problem") ? room : "0px");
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
