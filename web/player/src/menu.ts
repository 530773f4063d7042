import { button, changes, el, fill } from "./dom";
import type { Option, OptionValue, View } from "./protocol";
import { richText, tagged } from "./text";
import type { Words } from "./words";

export interface Answers {
  pick(index: number): void;
  setOption(index: number, value: OptionValue): void;
  answer(text: string): void;
}

/** What the story asks of the player: options or a text, and the time left for it. */
export class Menu {
  readonly element = el("div", "weft-menu");
  private readonly options = el("div", { class: "weft-options", role: "group" });
  private readonly timer = el("div", { class: "weft-timer", role: "timer" });
  private readonly changed = changes();
  private readonly languageChanged = changes();
  private timerLength = 0;

  constructor(private readonly answers: Answers) {
    this.element.append(this.timer, this.options);
    this.timer.hidden = true;
  }

  /** Returns whether there is something new to answer. */
  draw(view: View, words: Words, afresh: boolean): boolean {
    const { options, input } = view;
    // A field that the player is filling in is not rebuilt just because its value has come back.
    const shape = options.map((option) => ({ ...option, value: undefined }));
    if (!this.changed([shape, input, input && view.turn, view.language]) && !afresh) return false;
    const focused = [...this.options.children].findIndex((child) => child.contains(document.activeElement));
    // What is typed belongs to one question, and only a change of language draws the same one again.
    const sameQuestion = this.languageChanged(view.language) && !afresh;
    const draft = (sameQuestion && this.options.querySelector<HTMLInputElement>("form input")?.value) || "";
    this.options.ariaLabel = words.choices;
    this.options.hidden = options.length === 0 && !input;
    fill(
      this.options,
      ...options.map((option, i) => tagged(this.option(option, i), option.tags)),
      input && this.form(input, words, draft),
    );
    this.options.children[focused]?.querySelector<HTMLElement>("input, select")?.focus();
    return !this.options.hidden;
  }

  focusInput(): void {
    this.options.querySelector<HTMLElement>("form input")?.focus();
  }

  /** Shows a timer only while there is something to answer, since a story may also keep one that is not the player's concern. */
  showTime(left: number | undefined, words: Words): void {
    this.timer.hidden = left === undefined || this.options.hidden;
    this.timerLength = this.timer.hidden ? 0 : Math.max(this.timerLength, left ?? 0);
    if (left === undefined) return;
    this.timer.style.setProperty("--left", String(left / (this.timerLength || 1)));
    this.timer.ariaLabel = `${words.timeLeft}: ${Math.ceil(left)}`;
  }

  /** Presses or focuses the option at a position. */
  press(index: number): void {
    (this.options.children[index] as HTMLElement | undefined)?.click();
  }

  private option(option: Option, index: number): HTMLElement {
    const label = el("span", { dir: "auto" }, ...richText(option.runs));
    if (option.input) {
      const field = fieldFor(option, (value) => this.answers.setOption(index, value));
      field.disabled = !option.enabled;
      return el("label", "weft-option weft-field", label, field);
    }
    const element = button(label, () => this.answers.pick(index), "weft-option");
    element.disabled = !option.enabled;
    if (option.reason) element.append(el("small", { class: "weft-reason", dir: "auto" }, option.reason));
    return element;
  }

  private form(input: NonNullable<View["input"]>, words: Words, draft: string): HTMLElement {
    const field = el("input", { dir: "auto", autocomplete: "off", maxlength: "500", placeholder: input.default });
    field.value = draft;
    const form = el(
      "form",
      "weft-input",
      el("label", {}, el("span", { dir: "auto" }, input.prompt), field),
      el("button", { class: "weft-button weft-primary" }, words.ok),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = field.value.trim();
      field.value = "";
      this.answers.answer(text);
    });
    return form;
  }
}

function fieldFor(option: Option, set: (value: OptionValue) => void): HTMLInputElement | HTMLSelectElement {
  const current = String(option.value ?? "");
  if (option.choices?.length) {
    const select = el("select", {}, ...option.choices.map((choice) => el("option", { value: choice }, choice)));
    select.value = current;
    select.addEventListener("change", () => set(select.value));
    return select;
  }
  const numeric = option.input === "integer" || option.input === "float";
  const type = option.input === "boolean" ? "checkbox" : numeric ? "number" : "text";
  const field = el("input", { type, dir: "auto", step: option.input === "float" ? "any" : "1", value: current });
  field.checked = option.value === true;
  field.addEventListener("change", () => {
    if (type === "checkbox") set(field.checked);
    else if (!numeric) set(field.value);
    else if (field.reportValidity() && field.value !== "") set(field.valueAsNumber);
  });
  return field;
}
