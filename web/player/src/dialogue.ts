import { button, changes, el, fill } from "./dom";
import type { Media } from "./media";
import type { Line, View } from "./protocol";
import { continues, plain, richText, Typewriter, tagged } from "./text";
import type { Words } from "./words";

export function speakerOf(line: Line): HTMLElement | undefined {
  if (!line.speaker) return undefined;
  const name = el("div", { class: "weft-speaker", dir: "auto" }, line.speaker);
  name.style.color = line.color ?? "";
  return name;
}

/** Returns a line that has been read, or an option that was picked, for a page or the history. */
export function pastLine(tag: "li" | "div", line: Line): HTMLElement {
  const texts = [line.title, ...line.blocks].map((text) => text && el("p", { dir: "auto" }, text));
  const [title, ...blocks] = texts;
  const text = el("p", { dir: "auto" }, ...richText(line.runs));
  const element = el(tag, { "data-character": line.character }, speakerOf(line), title, text, ...blocks);
  element.classList.toggle("weft-picked", line.picked);
  return tagged(element, line.tags);
}

/** The lines that have gathered on the page, above the one in the text box. */
export class EarlierLines {
  readonly element = el("div", "weft-earlier");
  private drawn: string[] = [];

  /** Keeps the paragraphs that are still there, so that a long page neither flickers nor loses a selection. */
  draw(lines: Line[]): void {
    const keys = lines.map((line) => JSON.stringify(line));
    const dropped = Math.max(0, this.drawn.indexOf(keys[0] ?? ""));
    const differs = keys.findIndex((key, i) => key !== this.drawn[dropped + i]);
    const same = differs < 0 ? keys.length : differs;
    [...this.element.children].forEach((child, i) => {
      if (i < dropped || i >= dropped + same) child.remove();
    });
    for (const line of lines.slice(same)) {
      const paragraph = pastLine("div", line);
      paragraph.classList.add("weft-paragraph");
      this.element.append(paragraph);
    }
    this.drawn = keys;
  }
}

/** The text box. Screen readers are given each line elsewhere, whole, so that they never hear it being typed. */
export class TextBox {
  readonly element = el("div", "weft-box");
  private readonly content = el("div", { class: "weft-line", "aria-hidden": "true" });
  private readonly next: HTMLButtonElement;
  private readonly changed = changes();
  private text = "";
  private typewriter?: Typewriter;

  constructor(
    private readonly media: Media,
    advance: () => void,
  ) {
    this.next = button(undefined, advance, "weft-next");
    this.element.append(this.content, this.next);
    this.element.hidden = true;
  }

  /** Returns whether the line is another, or has been added to. */
  draw({ line, options, input }: View, words: Words): "same" | "longer" | "another" {
    this.element.hidden = !line;
    this.next.hidden = options.length > 0 || Boolean(input);
    this.next.ariaLabel = words.next;
    if (!this.changed(line) || !line) return "same";
    const longer = continues(line, this.text);
    this.text = plain(line.runs);
    this.typewriter = new Typewriter(line.runs);
    this.element.dataset.character = line.character;
    tagged(this.element, line.tags);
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
    return longer ? "longer" : "another";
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
