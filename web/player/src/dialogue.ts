import { button, changes, el, fill } from "./dom";
import type { Media } from "./media";
import type { Line, View } from "./protocol";
import { Typewriter } from "./text";
import type { Words } from "./words";

export function speakerOf(line: Line): HTMLElement | undefined {
  if (!line.speaker) return undefined;
  const name = el("div", { class: "weft-speaker", dir: "auto" }, line.speaker);
  name.style.color = line.color ?? "";
  return name;
}

/** The text box. Screen readers are given each line elsewhere, whole, so that they never hear it being typed. */
export class TextBox {
  readonly element = el("div", "weft-box");
  private readonly content = el("div", { class: "weft-line", "aria-hidden": "true" });
  private readonly next: HTMLButtonElement;
  private readonly changed = changes();
  private typewriter?: Typewriter;

  constructor(
    private readonly media: Media,
    advance: () => void,
  ) {
    this.next = button(undefined, advance, "weft-next");
    this.element.append(this.content, this.next);
    this.element.hidden = true;
  }

  /** Returns whether the line is another. */
  draw({ line, options, input }: View, words: Words): boolean {
    this.element.hidden = !line;
    this.next.hidden = options.length > 0 || Boolean(input);
    this.next.ariaLabel = words.next;
    if (!this.changed(line) || !line) return false;
    this.typewriter = new Typewriter(line.runs);
    this.element.dataset.character = line.character;
    this.element.classList.toggle("weft-narration", !line.speaker);
    fill(
      this.content,
      line.portrait && el("div", "weft-portrait", this.media.picture(line.portrait).element),
      el(
        "div",
        "weft-words",
        speakerOf(line),
        line.title && el("div", { class: "weft-heading", dir: "auto" }, line.title),
        el("p", { class: "weft-text", dir: "auto" }, ...this.typewriter.elements),
        ...line.blocks.map((block) => el("p", { class: "weft-block", dir: "auto" }, block)),
      ),
    );
    return true;
  }

  /** All of the line is typed. */
  get whole(): boolean {
    return this.element.classList.contains("weft-whole");
  }

  type(typed: number): void {
    this.typewriter?.show(typed);
    this.element.classList.toggle("weft-whole", typed >= (this.typewriter?.length ?? 0));
  }
}
