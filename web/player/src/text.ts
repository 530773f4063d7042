import { el } from "./dom";
import type { Line, Run } from "./protocol";

export function plain(runs: Run[]): string {
  return runs.map((run) => run.text).join("");
}

/** Reports whether a line is the text that was there before, with more joined to it. */
export function continues(line: Line, before: string): boolean {
  const text = plain(line.runs);
  return Boolean(line.joined && before) && text !== before && text.startsWith(before);
}

/** Returns all of a line, as a screen reader should say it. */
export function spoken(line: Line): string {
  const text = [line.title, plain(line.runs), ...line.blocks].filter(Boolean).join("\n");
  return line.speaker ? `${line.speaker}: ${text}` : text;
}

/** Puts a line's or an option's tags where CSS can match each, as in [data-tags~="mood:angry"]. */
export function tagged<E extends HTMLElement>(element: E, tags: string[] = []): E {
  if (tags.length === 0) delete element.dataset.tags;
  else element.dataset.tags = tags.map((tag) => tag.replace(/:\s+/g, ":").replace(/\s+/g, "-")).join(" ");
  return element;
}

function styled(run: Run, ...content: (Node | string)[]): HTMLElement {
  const element = run.ruby ? el("ruby", {}, ...content, el("rt", {}, run.ruby)) : el("span", {}, ...content);
  element.classList.toggle("weft-bold", Boolean(run.bold));
  element.classList.toggle("weft-italic", Boolean(run.italic));
  element.style.color = run.color ?? "";
  for (const { name, setting } of run.styles ?? []) {
    element.classList.add(`weft-style-${name}`);
    if (/^[\w.#%+-]+$/.test(setting)) element.style.setProperty(`--weft-style-${name}`, setting);
  }
  return element;
}

export function richText(runs: Run[]): HTMLElement[] {
  return runs.map((run) => styled(run, run.text));
}

/** Text that appears bit by bit. What is still to come is laid out but unseen, so no word jumps to the next row. */
export class Typewriter {
  readonly elements: HTMLElement[];
  readonly length: number;
  private readonly parts;
  private typed = -1;

  constructor(runs: Run[]) {
    this.parts = runs.map((run) => {
      const [seen, unseen] = [document.createTextNode(""), el("span", "weft-unseen")];
      return { text: run.text, seen, unseen, element: styled(run, seen, unseen) };
    });
    this.elements = this.parts.map((part) => part.element);
    this.length = plain(runs).length;
    this.show(0);
  }

  show(typed: number): void {
    if (typed === this.typed) return;
    this.typed = typed;
    let left = typed;
    for (const { text, seen, unseen, element } of this.parts) {
      const cut = Math.max(0, left);
      seen.data = text.slice(0, cut);
      unseen.textContent = text.slice(cut);
      element.classList.toggle("weft-typing", cut < text.length);
      left -= text.length;
    }
  }
}
