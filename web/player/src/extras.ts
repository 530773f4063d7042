// The menu's pages for what lasts between playthroughs, and the credits.
import { button, el, fill } from "./dom";
import type { Media } from "./media";
import type { Trophy } from "./protocol";
import type { Words } from "./words";

function tally(trophies: Trophy[], words: Words): HTMLElement {
  const found = trophies.filter((trophy) => trophy.found).length;
  return el("p", "weft-tally", `${words.found} `, el("bdi", { dir: "ltr" }, `${found} / ${trophies.length}`));
}

export function endingsPage(endings: Trophy[], words: Words): HTMLElement {
  const entry = ({ found, title }: Trophy) =>
    el("li", { class: found ? "weft-ending" : "weft-ending weft-locked", dir: "auto" }, found ? title : words.locked);
  return el("div", {}, tally(endings, words), el("ol", "weft-endings", ...endings.map(entry)));
}

export function galleryPage(pictures: Trophy[], media: Media, words: Words): HTMLElement {
  const page = el("div");
  const grid = el("div", "weft-slots");
  const summary = tally(pictures, words);
  const card = ({ found, title, picture }: Trophy) => {
    const drawn = () => (found && picture ? media.picture(picture).element : undefined);
    const enlarge = () => {
      const large = button(drawn(), shrink, "weft-enlarged");
      large.ariaLabel = `${title}: ${words.close}`;
      fill(page, large);
      large.focus();
    };
    const shrink = () => {
      fill(page, summary, grid);
      small.focus();
    };
    const small = button(
      el("span", { class: "weft-preview", "aria-hidden": "true" }, drawn()),
      enlarge,
      "weft-slot-main",
    );
    small.append(el("span", { class: "weft-slot-name", dir: "auto" }, found ? title : words.locked));
    small.disabled = !found;
    return el("div", "weft-slot", small);
  };
  fill(grid, ...pictures.map(card));
  fill(page, summary, grid);
  return page;
}

/** A line that starts with # is a heading. */
export function creditsPage(lines: string[]): HTMLElement {
  const entry = (line: string) =>
    line.startsWith("# ") ? el("h2", { dir: "auto" }, line.slice(2)) : el("p", { dir: "auto" }, line);
  return el("div", "weft-credits", ...lines.map(entry));
}
