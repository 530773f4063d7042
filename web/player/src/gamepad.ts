import { stepFocus } from "./dom";
import type { Page } from "./panel";
import type { View } from "./protocol";
import type { Sheet } from "./sheet";

/** What a gamepad acts on. */
export interface Steered {
  readonly root: HTMLElement;
  readonly sheet: Sheet;
  readonly view?: View;
  readonly started: boolean;
  readonly paused: boolean;
  readonly inGame: boolean;
  readonly asking: boolean;
  advance(): void;
  back(): void;
  open(page: Page): void;
  toggleMenu(): void;
  toggleAuto(): void;
  toggleSkip(): void;
  setTextHidden(hidden: boolean): boolean;
}

/** The buttons of the standard mapping, by their numbers. */
const buttons = {
  a: 0,
  b: 1,
  x: 2,
  y: 3,
  leftBumper: 4,
  rightBumper: 5,
  start: 9,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
} as const;

type Button = keyof typeof buttons;

/** The keys that a direction stands for in a scene. */
const steering: Partial<Record<Button, string[]>> = {
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
};
const actions: Button[] = ["a", "b", "x", "y"];

/** How far a stick leans before it counts as a direction. */
const leaning = 0.5;

/** Reads every gamepad each frame, for as long as one is connected. */
export class Gamepads {
  /** The buttons that are down, each with the key that it holds down in the scene, if any. */
  private readonly held = new Map<Button, string | undefined>();
  private frame?: number;

  constructor(
    private readonly player: Steered,
    private readonly setKey: (code: string, down: boolean) => void,
    private readonly pressedAny: () => void,
    private readonly signal: AbortSignal,
  ) {
    window.addEventListener("gamepadconnected", () => this.frame ?? this.poll(), { signal });
  }

  private poll(): void {
    const pads = this.signal.aborted ? [] : navigator.getGamepads().filter((pad) => pad !== null);
    this.frame = pads.length > 0 ? requestAnimationFrame(() => this.poll()) : undefined;
    for (const button of Object.keys(buttons) as Button[]) {
      const down = pads.some((pad) => isDown(pad, button));
      if (down === this.held.has(button)) continue;
      const key = down ? this.sceneKey(button) : this.held.get(button);
      if (down) this.held.set(button, key);
      else this.held.delete(button);
      if (down) this.pressedAny();
      if (key) this.setKey(key, down);
      else if (down) this.press(button);
    }
  }

  /** Returns the key that the scene's graphs would hear for a button. A line keeps the action buttons for itself. */
  private sceneKey(button: Button): string | undefined {
    const { inGame, asking, view } = this.player;
    if (!inGame || asking || !view?.world || view.video) return undefined;
    const direction = steering[button]?.find((code) => view.keys.includes(code));
    const others = view.keys.filter((code) => !Object.values(steering).flat().includes(code));
    return direction ?? (view.line ? undefined : others[actions.indexOf(button)]);
  }

  private press(button: Button): void {
    const { player } = this;
    player.root.classList.add("weft-gamepad");
    if (player.setTextHidden(false)) return;
    if (button === "start" || (button === "b" && player.paused)) player.toggleMenu();
    else if (player.paused) this.inMenu(button);
    else if (button === "b" && player.started) player.back();
    else if (button === "y" && player.started) player.open("history");
    else if (!player.inGame) this.among(".weft-screen", button);
    else if (player.view?.video) this.among(".weft-film", button);
    else if (button === "x") player.toggleAuto();
    else if (button === "rightBumper") player.toggleSkip();
    else if (player.asking) this.among(".weft-menu", button);
    else if (button === "a") player.advance();
    else if (button === "up" || button === "down") player.sheet.turn(button === "up" ? -1 : 1);
  }

  private inMenu(button: Button): void {
    const { root } = this.player;
    const page = root.querySelector(".weft-page");
    if (button === "leftBumper" || button === "rightBumper") {
      const tabs = [...root.querySelectorAll<HTMLElement>(".weft-tab[data-page]")];
      const current = tabs.findIndex((tab) => tab.ariaCurrent);
      tabs.at((current + (button === "leftBumper" ? -1 : 1)) % tabs.length)?.click();
    } else if (page?.matches("[tabindex]") && (button === "up" || button === "down")) {
      page.scrollTop += ((button === "up" ? -1 : 1) * page.clientHeight) / 2;
    } else {
      this.among(".weft-panel", button);
    }
  }

  /** Moves among the controls of a part of the screen, or works the one that has the focus. */
  private among(selector: string, button: Button): void {
    const group = this.player.root.querySelector(selector);
    if (!group) return;
    const focused = group.contains(document.activeElement) ? (document.activeElement as HTMLElement) : undefined;
    const step = button === "up" || button === "left" ? -1 : 1;
    if (button === "a" && focused instanceof HTMLInputElement && focused.form) focused.form.requestSubmit();
    else if (button === "a" && focused) focused.click();
    else if ((button === "left" || button === "right") && focused && adjust(focused, step)) return;
    else if (button === "a" || steering[button]) stepFocus(group, step);
  }
}

function isDown(pad: Gamepad, button: Button): boolean {
  const [x = 0, y = 0] = pad.axes;
  const lean: Partial<Record<Button, number>> = { up: -y, down: y, left: -x, right: x };
  return Boolean(pad.buttons[buttons[button]]?.pressed) || (lean[button] ?? 0) > leaning;
}

/** Steps a slider, a number or a list, and reports whether the control is one of those. */
function adjust(control: HTMLElement, step: 1 | -1): boolean {
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = Math.min(Math.max(control.selectedIndex + step, 0), control.length - 1);
  } else if (control instanceof HTMLInputElement && ["range", "number"].includes(control.type)) {
    control.valueAsNumber = (control.valueAsNumber || 0) + step * (Number(control.step) || 1);
  } else {
    return false;
  }
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
  return true;
}
