import { button, el, fill } from "./dom";

/** What the player is told outside the text box: notes on screen, and all that a screen reader says. */
export class Notices {
  readonly toast = el("div", { class: "weft-toast", role: "alert" });
  readonly live = el("div", { class: "weft-live", role: "log", "aria-live": "polite", "aria-relevant": "additions" });
  private timer?: number;

  /** Shows a note for a moment, or a problem until it is closed. */
  show(message: string, closeLabel?: string): void {
    clearTimeout(this.timer);
    const closer = closeLabel !== undefined && button("×", () => this.clear(), "weft-close");
    if (closer) closer.ariaLabel = closeLabel;
    else this.timer = window.setTimeout(() => this.clear(), 2500);
    this.toast.classList.toggle("weft-problem", Boolean(closer));
    fill(this.toast, el("span", { dir: "auto" }, message), closer);
  }

  clear(): void {
    fill(this.toast);
  }

  /** Has a screen reader say something. The last few stay, to be read again. */
  say(text: string): void {
    this.live.append(el("p", {}, text));
    if (this.live.children.length > 4) this.live.firstElementChild?.remove();
  }
}
