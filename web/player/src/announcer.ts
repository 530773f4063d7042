import { changes, el } from "./dom";
import type { Cue, Option, View } from "./protocol";
import { continues, plain, spoken } from "./text";
import type { Words } from "./words";

/** How many things that were said stay, to be read again. */
const kept = 4;

/** Gives a screen reader each line once and whole, and then what it asks. */
export class Announcer {
  readonly element = el("div", {
    class: "weft-live",
    role: "log",
    "aria-live": "polite",
    "aria-relevant": "additions",
  });
  private readonly lineChanged = changes();
  private lastText = "";

  line({ line, skip }: View, cues: Cue[], cut: boolean): void {
    const before = this.lastText;
    const shown = cues.findLast((cue) => cue.kind === "line");
    const differs = this.lineChanged(line && spoken(line));
    if (!line) return;
    this.lastText = plain(line.runs);
    if (skip !== "off" || !(cut || (shown && (differs || !shown.again)))) return;
    this.say(!cut && continues(line, before) ? this.lastText.slice(before.length) : spoken(line));
  }

  options(options: Option[], words: Words): void {
    if (options.length === 0) return;
    const state = (option: Option) =>
      option.enabled ? "" : ` (${[words.unavailable, option.reason].filter(Boolean).join(": ")})`;
    this.say(
      [words.choices, ...options.map((option, i) => `${i + 1}. ${plain(option.runs)}${state(option)}`)].join("\n"),
    );
  }

  say(text: string): void {
    this.element.append(el("p", {}, text));
    if (this.element.children.length > kept) this.element.firstElementChild?.remove();
  }
}
