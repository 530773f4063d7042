import { el } from "./dom";
import type { Line, Run } from "./protocol";

export function plain(runs: Run[]): string {
  return runs.map((run) => run.text).join("");
}

/** Returns all of a line, as a screen reader should say it. */
export function spoken(line: Line): string {
  const text = [line.title, plain(line.runs), ...line.blocks].filter(Boolean).join("\n");
  return line.speaker ? `${line.speaker}: ${text}` : text;
}

function styled(run: Run, ...content: (Node | string)[]): HTMLElement {
  const element = run.ruby ? el("ruby", {}, ...content, el("rt", {}, run.ruby)) : el("span", {}, ...content);
  element.classList.toggle("weft-bold", Boolean(run.bold));
  element.classList.toggle("weft-italic", Boolean(run.italic));
  element.style.color = run.color ?? "";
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
