import { el } from "./dom";
import type { Media } from "./media";
import { type Actor, type Asset, type Cue, lastCue, type Stage } from "./protocol";

interface Transition {
  name: string;
  seconds: number;
}

const cut: Transition = { name: "none", seconds: 0 };

const places = new Map([
  ["far_left", 0.12],
  ["left", 0.25],
  ["center", 0.5],
  ["centre", 0.5],
  ["middle", 0.5],
  ["right", 0.75],
  ["far_right", 0.88],
]);

const entrances = new Map<string, PropertyIndexedKeyframes>([
  ["slide", { opacity: [0, 1], transform: ["translateX(12%)", "none"] }],
  ["wipe", { clipPath: ["inset(0 100% 0 0)", "inset(0)"] }],
]);

const shake = [0, -1.4, 1.2, -1, 0.8, -0.5, 0.3, 0].map((x, i) => ({ translate: `${x}% ${(x * (i % 3)) / 4}%` }));

/** Plays a transition on an element, forwards to bring it on. */
function run(element: HTMLElement, { name, seconds }: Transition, direction: PlaybackDirection): Promise<unknown> {
  const duration = name === "none" || name === "cut" ? 0 : Math.max(0, seconds) * 1000;
  const frames = entrances.get(name) ?? { opacity: [0, 1] };
  const fill = direction === "reverse" ? "forwards" : "none";
  return element.animate(frames, { duration, direction, fill, easing: "ease-in-out" }).finished.catch(() => {});
}

/** Holds one picture at a time. The old one stays until the new one has loaded and come in. */
class Frame {
  private shown = "";

  constructor(
    readonly element: HTMLElement,
    private readonly media: Media,
  ) {}

  /** Shows a picture of these layers, or none. */
  async show(layers: Asset[], transition: Transition): Promise<void> {
    const key = layers.map(({ name, file }) => `${name}\n${file}`).join("\n");
    if (key === this.shown) return;
    this.shown = key;
    const old = [...this.element.children] as HTMLElement[];
    if (layers.length > 0) {
      const { element, ready } = this.media.picture(...layers);
      element.hidden = true;
      this.element.append(element);
      await ready;
      element.hidden = false;
      await run(element, transition, "normal");
    } else {
      await Promise.all(old.map((element) => run(element, transition, "reverse")));
    }
    for (const element of old) element.remove();
  }
}

/** The background, the cast and the screen effects. */
export class StageView {
  readonly element: HTMLElement;
  private readonly background: Frame;
  private readonly picture: Frame;
  private readonly actors = new Map<string, Frame>();
  private readonly cast = el("div", "weft-cast");
  private readonly dark = el("div", "weft-dark");
  private readonly flash = el("div", "weft-flash");

  constructor(
    private readonly media: Media,
    scene?: HTMLElement,
  ) {
    this.background = new Frame(el("div", "weft-background"), media);
    this.picture = new Frame(el("div", "weft-full-picture"), media);
    const layers = [this.background.element, scene, this.cast, this.picture.element, this.dark, this.flash];
    this.element = el("div", "weft-stage", ...layers);
  }

  /** Draws a stage. The cues say how to get there, unless it must be `still`. */
  draw(stage: Stage, cues: Cue[], still: boolean): void {
    // A change of scene takes the cast and the picture with it, in its own time.
    const transition = (kind: "bg" | "char" | "picture", id: string, seconds: number): Transition => {
      const cue = lastCue(cues, [kind, "scene"], (c) => c.kind === "scene" || c.id === id);
      return still || !cue ? cut : { name: cue.transition, seconds: cue.seconds ?? seconds };
    };
    void this.background.show(stage.background ? [stage.background] : [], transition("bg", "", 0.6));
    void this.picture.show(stage.picture ? [stage.picture] : [], transition("picture", "", 0.6));
    for (const [id, frame] of this.actors) {
      if (stage.cast.some((actor) => actor.id === id)) continue;
      this.actors.delete(id);
      void frame.show([], transition("char", id, 0.3)).then(() => frame.element.remove());
    }
    const free = freePlaces(stage.cast);
    for (const actor of stage.cast) {
      const frame = this.actors.get(actor.id) ?? this.bringOn(actor);
      const change = transition("char", actor.id, 0.3);
      const { style, dataset } = frame.element;
      dataset.at = actor.at;
      style.setProperty("--move", `${still ? 0 : secondsToMove(actor, cues)}s`);
      style.setProperty("--x", String(placeOf(actor) ?? free.shift()));
      style.setProperty("--y", String(actor.y ?? 0));
      style.setProperty("--scale", String(actor.scale || 1));
      style.setProperty("--flip", actor.flip ? "-1" : "1");
      style.setProperty("--z", String(Math.round(actor.z ?? 0)));
      void frame.show(layersOf(actor), change);
    }
    const fade = cues.findLast((cue) => cue.kind === "effect" && cue.name.startsWith("fade_"));
    if (still || fade?.kind === "effect") {
      this.dark.style.transitionDuration = `${!still && fade?.kind === "effect" ? (fade.seconds ?? 0.8) : 0}s`;
    }
    this.dark.classList.toggle("weft-on", stage.dark);
  }

  /** Marks the character who speaks, so that the others can stand back. */
  spotlight(character: string): void {
    for (const [id, frame] of this.actors) {
      frame.element.classList.toggle("weft-listening", this.actors.has(character) && id !== character);
    }
  }

  effects(cues: Cue[]): void {
    for (const cue of cues) if (cue.kind === "effect") this.effect(cue.name, cue.seconds);
  }

  private effect(name: string, seconds: number | null): void {
    const duration = (usual: number) => Math.max(0, seconds ?? usual) * 1000;
    if (name === "shake") this.element.animate(shake, duration(0.45));
    if (name === "flash") this.flash.animate({ opacity: [0.9, 0] }, duration(0.4));
    if (name === "fade_in" && !this.dark.classList.contains("weft-on")) {
      this.dark.animate({ opacity: [1, 0] }, duration(0.8));
    }
  }

  private bringOn(actor: Actor): Frame {
    const frame = new Frame(el("div", { class: "weft-actor", "data-character": actor.id }), this.media);
    this.actors.set(actor.id, frame);
    this.cast.append(frame.element);
    return frame;
  }
}

/** A character of layers needs no picture of its own under them. */
function layersOf(actor: Actor): Asset[] {
  const layers = actor.layers ?? [];
  return actor.file || layers.length === 0 ? [actor, ...layers] : layers;
}

/** One who has no cue moves aside for another. */
function secondsToMove(actor: Actor, cues: Cue[]): number {
  const cue = lastCue(cues, ["char"], (c) => c.id === actor.id);
  return cue?.transition === "none" ? 0 : Math.max(0, cue?.seconds ?? 0.45);
}

function placeOf({ at }: Actor): number | undefined {
  return places.get(at.toLowerCase()) ?? (at !== "" && Number.isFinite(Number(at)) ? Number(at) : undefined);
}

/** Spreads the cast evenly, and returns the places that are left once each who has a place takes the nearest. */
function freePlaces(cast: Actor[]): number[] {
  const free = cast.map((_, i) => (i + 0.5) / cast.length);
  for (const taken of cast.flatMap((actor) => placeOf(actor) ?? [])) {
    const distances = free.map((x) => Math.abs(x - taken));
    free.splice(distances.indexOf(Math.min(...distances)), 1);
  }
  return free;
}
