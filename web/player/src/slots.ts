import { button, el, fill } from "./dom";
import type { Media } from "./media";
import { autosave, autosaves, earlierAutosave, furthestAutosave, type Saves, type Slot } from "./saves";
import { StageView } from "./stage";
import { localeOf, type Words } from "./words";

export interface SlotsPage {
  saves: Saves;
  media: Media;
  words: Words;
  language: string;
  saving: boolean;
  /** `shown` is what the player saw in the slot. */
  choose(name: string, shown: Slot | null | undefined): void;
  remove(name: string, shown: Slot | null | undefined): void;
  exportSaves(): void;
  importSaves(file: File): void;
}

const fewestSlots = 6;

/** The page for saving or for loading. There is always an empty slot to save in. */
export function slotsPage(page: SlotsPage): HTMLElement {
  const { saves, words } = page;
  const used = saves.names();
  const count = Math.max(fewestSlots, ...used.map((name) => (Number(name) || 0) + 1));
  const numbered = Array.from({ length: count }, (_, i) => String(i + 1));
  const own = page.saving ? [] : autosaves.filter((name) => used.includes(name));
  const picker = el("input", { type: "file", accept: ".json,application/json", hidden: "" });
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) page.importSaves(picker.files[0]);
    picker.value = "";
  });
  return el(
    "div",
    {},
    el("div", "weft-slots", ...[...own, ...numbered].map((name) => card(page, name))),
    el(
      "div",
      "weft-actions",
      button(words.exportSaves, page.exportSaves),
      button(words.importSaves, () => picker.click()),
      picker,
    ),
  );
}

function card(page: SlotsPage, name: string): HTMLElement {
  const { words, saving } = page;
  const slot = page.saves.read(name);
  const own: Record<string, string> = {
    [autosave]: words.autosave,
    [earlierAutosave]: words.earlierAutosave,
    [furthestAutosave]: words.furthestAutosave,
  };
  const title = own[name] ?? `${words.slot} ${name}`;
  const element = el("div", { class: "weft-slot", "data-slot": name });
  const ask = (question: string, verb: string, act: () => void) => {
    const cancel = button(words.cancel, () => {
      fill(element, main, remove);
      main.focus();
    });
    const confirm = button(verb, act, "weft-button weft-primary");
    fill(element, el("div", { class: "weft-ask", role: "group", "aria-label": question }, question, confirm, cancel));
    cancel.focus();
  };
  const choose = () => page.choose(name, slot);
  const main = button(
    undefined,
    () => (saving && slot !== undefined ? ask(words.overwrite, words.replace, choose) : choose()),
    "weft-slot-main",
  );
  const remove =
    slot !== undefined &&
    button("×", () => ask(words.removeAsk, words.remove, () => page.remove(name, slot)), "weft-remove");
  if (remove) remove.ariaLabel = `${words.remove}: ${title}`;
  const date =
    slot && new Date(slot.time).toLocaleString(localeOf(page.language), { dateStyle: "medium", timeStyle: "short" });
  const summary = slot ? [slot.speaker, slot.text].filter(Boolean).join(": ") : "";
  main.disabled = !saving && !slot;
  fill(
    main,
    preview(page.media, slot),
    el("span", "weft-slot-name", el("b", {}, title), date ? el("time", {}, date) : undefined),
    el(
      "span",
      { class: "weft-slot-text", dir: "auto" },
      slot ? summary : slot === null ? words.unreadable : words.empty,
    ),
  );
  fill(element, main, remove);
  return element;
}

function preview(media: Media, slot: Slot | null | undefined): HTMLElement {
  const element = el("span", { class: "weft-preview", "aria-hidden": "true" });
  if (slot) {
    const scene =
      slot.thumbnail?.startsWith("data:image/") && el("img", { class: "weft-scene", alt: "", src: slot.thumbnail });
    const stage = new StageView(media, scene || undefined);
    stage.draw(slot.stage, [], true);
    element.append(stage.element);
  }
  return element;
}
