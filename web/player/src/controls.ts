import type { Mixer } from "./audio";
import { stepFocus } from "./dom";
import { Gamepads, type Steered } from "./gamepad";
import type { Menu } from "./menu";
import { guardPresses } from "./presses";
import type { Progress } from "./progress";
import type { Request } from "./protocol";
import type { SceneView } from "./scene";

/** What the keyboard and the pointer act on. */
export interface Controlled extends Steered {
  readonly screen: HTMLElement;
  readonly progress: Progress;
  readonly menu: Menu;
  readonly mixer: Mixer;
  readonly scene: SceneView;
  tell(request: Request): void;
}

const backKeys = ["ArrowLeft", "PageUp", "Backspace"];
const interactive = "button, input, select, label, form, .weft-panel, .weft-screen, .weft-film, .weft-toast";

/** Turns the keyboard, the pointer and gamepads into what they mean for the story, or hands them to the graphs. */
export class Controls {
  private readonly held = new Set<string>();
  private swallowClick = false;

  constructor(
    private readonly player: Controlled,
    ownsPage: boolean,
    signal: AbortSignal,
  ) {
    const { root } = player;
    const keyboard = ownsPage ? document.documentElement : root;
    guardPresses(root, keyboard, signal);
    keyboard.addEventListener("keydown", (event) => this.keyDown(event), { signal });
    window.addEventListener("keyup", (event) => this.setKey(event.code, false), { signal });
    window.addEventListener("blur", () => this.releaseKeys(), { signal });
    root.addEventListener("pointerdown", (event) => this.pointerDown(event), { signal });
    root.addEventListener("pointermove", (event) => this.point(event, false), { signal });
    root.addEventListener("click", (event) => this.click(event), { signal });
    const setKey = (code: string, down: boolean) => this.setKey(code, down);
    new Gamepads(player, setKey, () => player.mixer.wake(), signal);
  }

  setKey(code: string, down: boolean): void {
    if (down === this.held.has(code)) return;
    if (down) this.held.add(code);
    else this.held.delete(code);
    this.player.tell({ op: "key", code, down });
    if (this.player.view?.keys.includes(code)) this.player.progress.moved(0);
  }

  releaseKeys(): void {
    for (const code of this.held) this.setKey(code, false);
  }

  private pointerDown(event: PointerEvent): void {
    const free = event.button === 0 && !(event.target as Element).closest(interactive) && !this.player.asking;
    // A click that starts a conversation must not also finish its first line.
    this.swallowClick = free && !this.player.view?.line;
    this.point(event, this.swallowClick);
  }

  private point(event: PointerEvent, click: boolean): void {
    const { player } = this;
    if (!player.inGame || !player.view?.world) return;
    player.tell({ op: "pointer", ...player.scene.locate(event), click });
    if (click) player.progress.moved(0);
  }

  private click(event: MouseEvent): void {
    const { player } = this;
    const target = event.target as Element;
    player.mixer.wake();
    if (!player.inGame || player.setTextHidden(false)) return;
    if (!target.closest(interactive) && target.isConnected && !this.swallowClick) player.advance();
    // After a click on a button, Space goes on with the story and does not press that button again.
    if (event.detail > 0 && target.closest(".weft-bar, .weft-next, .weft-more")) player.root.focus();
    this.swallowClick = false;
  }

  private keyDown(event: KeyboardEvent): void {
    this.player.mixer.wake();
    if (event.altKey || event.metaKey || event.isComposing) return;
    if (this.handle(event)) event.preventDefault();
  }

  private handle(event: KeyboardEvent): boolean {
    const { player } = this;
    const { key, code } = event;
    const target = event.target as Element;
    const step = key === "ArrowDown" ? 1 : key === "ArrowUp" ? -1 : undefined;
    const confirm = key === " " || key === "Enter";
    if (key === "Escape") {
      if (!event.repeat && !player.setTextHidden(false)) player.toggleMenu();
      return true;
    }
    if (player.paused || key === "Tab" || target.matches("input, select")) return false;
    if (confirm && target.matches("button")) return event.repeat;
    const group = player.inGame ? player.asking && player.menu.element : player.screen;
    if (step && group) {
      stepFocus(group, step);
      return true;
    }
    if (!player.inGame) return player.started && this.atTheEnd(key);

    const { line, world, keys = [] } = player.view ?? {};
    const talking = Boolean(line) || player.asking;
    if (world && !player.asking && !(talking && confirm)) {
      if (!event.repeat) this.setKey(code, true);
      if (keys.includes(code)) return !event.ctrlKey || keys.some((name) => name.startsWith("Control"));
      if (!talking) return false;
    }
    if (event.ctrlKey) return false;
    if (player.setTextHidden(false)) return true;
    if (event.repeat && this.held.has(code)) return true; // still down from playing the scene
    if (confirm || key === "ArrowRight" || key === "PageDown") player.advance();
    else if (backKeys.includes(key)) player.back();
    else if (step) player.sheet.turn(step);
    else return !event.repeat && this.shortcut(key.toLowerCase());
    return true;
  }

  private atTheEnd(key: string): boolean {
    if (backKeys.includes(key)) this.player.back();
    else if (key.toLowerCase() === "l") this.player.open("history");
    else return false;
    return true;
  }

  private shortcut(key: string): boolean {
    const { player } = this;
    if (/^[1-9]$/.test(key)) player.menu.press(Number(key) - 1);
    else if (key === "a") player.toggleAuto();
    else if (key === "s") player.toggleSkip();
    else if (key === "l") player.open("history");
    else if (key === "h") player.setTextHidden(true);
    else return false;
    return true;
  }
}
