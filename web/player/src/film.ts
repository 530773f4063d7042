import { button, changes, el, fill } from "./dom";
import type { Media } from "./media";
import type { View } from "./protocol";
import type { Settings } from "./settings";
import type { Words } from "./words";

/** Plays the video that the story waits for, over the whole screen. Only its own button skips it. */
export class Film {
  readonly element = el("div", { class: "weft-film", hidden: "" });
  private readonly changed = changes();
  private video?: HTMLVideoElement;
  private paused = false;

  constructor(
    private readonly media: Media,
    private readonly settings: Settings,
    private readonly over: () => void,
  ) {}

  draw({ video: asset, turn }: View, shown: boolean, words: Words): void {
    const file = shown ? asset?.file : undefined;
    if (!this.changed(file && [file, turn])) return;
    this.video?.pause();
    this.video = undefined;
    this.element.hidden = !file;
    fill(this.element);
    if (!file) return;

    const video = el("video", { playsinline: "", "data-file": file });
    const current = () => this.video === video;
    const finish = () => current() && this.over();
    this.video = video;
    video.addEventListener("ended", finish);
    video.addEventListener("error", finish);
    fill(this.element, video, button(words.skip, finish));
    const start = (src: string) => {
      video.src = src;
      if (current()) this.setPaused(this.paused);
    };
    this.media.url(file, current).then(start, finish);
  }

  setPaused(paused: boolean): void {
    const { video } = this;
    this.paused = this.element.inert = paused;
    if (!video?.src) return;
    video.volume = this.settings.sound;
    if (paused) {
      video.pause();
      return;
    }
    // A browser that does not allow sound yet still plays a silent video.
    video.play().catch((error) => {
      if (error.name !== "NotAllowedError") return;
      video.muted = true;
      video.play().catch(console.warn);
    });
  }

  focus(): void {
    this.element.querySelector("button")?.focus();
  }
}
