import { changes, el, fill } from "./dom";

const arrows = new Map([
  ["ArrowLeft", "◀"],
  ["ArrowUp", "▲"],
  ["ArrowDown", "▼"],
  ["ArrowRight", "▶"],
]);

/** Keys that games offer beside the arrows, for the same thing. */
const twins = new Map([
  ["KeyA", "ArrowLeft"],
  ["KeyW", "ArrowUp"],
  ["KeyS", "ArrowDown"],
  ["KeyD", "ArrowRight"],
]);

/** For touch screens: a button for each key that the graphs name. */
export class Keypad {
  readonly element = el("div", { class: "weft-keypad", dir: "ltr", hidden: "" });
  private readonly changed = changes();

  constructor(private readonly setKey: (code: string, down: boolean) => void) {}

  draw(keys: string[], shown: boolean): void {
    this.element.hidden = !shown || keys.length === 0;
    if (!this.changed(keys)) return;
    const steering = [...arrows.keys()].filter((code) => keys.includes(code));
    const others = keys.filter((code) => code && !arrows.has(code) && !keys.includes(twins.get(code) ?? code + code));
    fill(this.element, ...[steering, others].map((group) => el("div", {}, ...group.map((code) => this.key(code)))));
  }

  private key(code: string): HTMLElement {
    const label = arrows.get(code) ?? code.replace(/^(Key|Digit)/, "");
    const key = el("button", { type: "button", class: "weft-key", "aria-label": code, tabindex: "-1" }, label);
    key.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      this.setKey(code, true);
    });
    for (const end of ["pointerup", "pointercancel", "pointerleave"]) {
      key.addEventListener(end, () => this.setKey(code, false));
    }
    key.addEventListener("contextmenu", (event) => event.preventDefault());
    return key;
  }
}
