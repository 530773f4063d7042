import { button, el } from "./dom";
import { isRecord, type Store } from "./store";
import { nameOf, preferredLanguage, type Words } from "./words";

/** Characters a second. The slider's last stop shows each line whole. */
export const instantText = 120;

const ranges = {
  textSpeed: { min: 10, max: instantText, step: 5 },
  textSize: { min: 0.8, max: 1.6, step: 0.1 },
  autoDelay: { min: 0.5, max: 5, step: 0.5 },
  music: { min: 0, max: 1, step: 0.05 },
  sound: { min: 0, max: 1, step: 0.05 },
  voice: { min: 0, max: 1, step: 0.05 },
};

type Ranged = keyof typeof ranges;

export type Settings = Record<Ranged, number> & { skipUnread: boolean; calm: boolean; language: string };

/** Returns the stored settings over the defaults. Only what the player has changed is stored. */
export function readSettings(store: Store): Settings {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const settings: Settings = {
    textSpeed: calm ? instantText : 50,
    textSize: 1,
    autoDelay: 1.5,
    music: 0.7,
    sound: 0.9,
    voice: 1,
    skipUnread: false,
    calm,
    language: "",
  };
  const stored = store.read("settings");
  for (const [name, usual] of Object.entries(settings)) {
    const value = isRecord(stored) ? stored[name] : undefined;
    const range = ranges[name as Ranged];
    if (typeof value === typeof usual && (!range || (Number(value) >= range.min && Number(value) <= range.max))) {
      Object.assign(settings, { [name]: value });
    }
  }
  return settings;
}

/** Returns the one of a game's languages that the player chose last time, or else that the browser prefers. */
export function usualLanguage(settings: Settings, offered: string[]): string | undefined {
  return offered.find((code) => code === settings.language) ?? preferredLanguage(offered);
}

export function writeSettings(store: Store, changed: Partial<Settings>): void {
  const stored = store.read("settings");
  store.write("settings", { ...(isRecord(stored) ? stored : {}), version: 1, ...changed });
}

interface Form {
  settings: Settings;
  words: Words;
  languages: string[];
  language: string;
  change(changed: Partial<Settings>): void;
  fullscreen(): void;
}

export function settingsPage({ settings, words, languages, language, change, fullscreen }: Form): HTMLElement {
  const row = (name: string, ...controls: HTMLElement[]) =>
    el("label", "weft-setting", el("span", {}, name), ...controls);
  const slider = (name: Ranged) => {
    const input = Object.assign(el("input", { type: "range", "aria-label": words[name] }), ranges[name]);
    const reading = el("span", { class: "weft-reading", "aria-hidden": "true" });
    const describe = () => {
      const n = input.valueAsNumber;
      if (name === "textSpeed") reading.textContent = n === instantText ? words.instant : String(n);
      else reading.textContent = name === "autoDelay" ? `${n} s` : `${Math.round(n * 100)}%`;
      input.ariaValueText = reading.textContent;
    };
    input.valueAsNumber = settings[name];
    describe();
    input.addEventListener("input", describe);
    // The text size lays out this page too, so it waits until the slider is let go.
    input.addEventListener(name === "textSize" ? "change" : "input", () => change({ [name]: input.valueAsNumber }));
    return row(words[name], input, reading);
  };
  const toggle = (name: "skipUnread" | "calm") => {
    const input = el("input", { type: "checkbox" });
    input.checked = settings[name];
    input.addEventListener("change", () => change({ [name]: input.checked }));
    return row(words[name], input);
  };
  const select = el(
    "select",
    { "aria-label": words.language },
    ...languages.map((code) => el("option", { value: code, lang: code }, nameOf(code))),
  );
  select.value = language;
  select.addEventListener("change", () => change({ language: select.value }));
  return el(
    "div",
    "weft-settings",
    languages.length > 1 && row(words.language, select),
    ...(Object.keys(ranges) as Ranged[]).map(slider),
    toggle("skipUnread"),
    toggle("calm"),
    document.fullscreenEnabled && el("div", "weft-actions", button(words.fullscreen, fullscreen)),
    el("p", "weft-hint weft-shortcuts", ...words.keys.split(" · ").map((key) => el("span", {}, key))),
  );
}
