import { button, changes, el, fill } from "./dom";
import { creditsPage, endingsPage, galleryPage } from "./extras";
import type { Link } from "./link";
import type { Media } from "./media";
import { historyPage, type Page, Panel } from "./panel";
import type { Progress } from "./progress";
import type { View } from "./protocol";
import { autosaves } from "./saves";
import { type Settings, settingsPage } from "./settings";
import { slotsPage } from "./slots";
import type { Words } from "./words";

/** What the buttons, screens and menu show of the player, and what they ask of it. */
export interface Framed {
  readonly root: HTMLElement;
  readonly link: Link;
  readonly media: Media;
  readonly progress: Progress;
  readonly settings: Settings;
  readonly view?: View;
  readonly words: Words;
  readonly title: string;
  readonly started: boolean;
  readonly auto: boolean;
  readonly hasTitleScreen: boolean;
  readonly keepsSaves: boolean;
  attempt(work: Promise<unknown>): void;
  back(): void;
  quit(): void;
  open(page: Page): void;
  toggleMenu(): void;
  toggleAuto(): void;
  toggleSkip(): void;
  changeSettings(changed: Partial<Settings>): Promise<void>;
}

/** All that surrounds the story: the bar of buttons, the title and end screens, and the menu. */
export class Chrome {
  readonly bar = el("nav", "weft-bar");
  readonly screen = el("div", { class: "weft-screen", hidden: "" });
  readonly panel = new Panel();
  private readonly barChanged = changes();
  private readonly screenChanged = changes();

  constructor(private readonly player: Framed) {}

  drawBar(view: View): void {
    const { player } = this;
    const { words } = player;
    const story = view.telling;
    if (this.barChanged([words, story])) {
      const item = (name: "back" | "auto" | "skip" | "menu" | Page, press: () => void) => {
        const element = button(words[name], press, "weft-tool");
        element.dataset.tool = name;
        return element;
      };
      const opener = (page: Page) => item(page, () => player.open(page));
      const reading = [
        item("back", () => player.back()),
        item("auto", () => player.toggleAuto()),
        item("skip", () => player.toggleSkip()),
        ...this.pages()
          .filter((page) => !view.extras.includes(page))
          .map(opener),
      ];
      this.bar.ariaLabel = words.menu;
      fill(this.bar, ...(story ? reading : [item("menu", () => player.toggleMenu())]));
    }
    const tool = (name: string) => this.bar.querySelector(`[data-tool=${name}]`);
    tool("back")?.setAttribute("aria-disabled", String(!view.canGoBack));
    tool("auto")?.setAttribute("aria-pressed", String(player.auto));
    tool("skip")?.setAttribute("aria-pressed", String(view.skip !== "off"));
  }

  /** Draws the title screen or the end, or neither. It returns whether that is a change. */
  drawScreen(view: View): boolean {
    const { player, screen } = this;
    const { words, progress } = player;
    const kind = !player.started ? "title" : view.running ? "" : view.failed ? "stopped" : "end";
    const resumable = kind === "title" && (view.running || progress.saves.newest() !== undefined);
    if (!this.screenChanged([kind, words, view.extras, player.title, resumable, kind && view.canGoBack])) return false;
    screen.hidden = !kind;
    screen.dataset.screen = kind;
    if (!kind) {
      fill(screen);
      return true;
    }
    const cover = kind === "title" && view.cover && player.media.picture({ name: "title", file: view.cover }).element;
    const buttons = el(
      "div",
      "weft-screen-buttons",
      resumable && button(words.resume, () => player.attempt(progress.resume())),
      button(kind === "title" ? words.start : words.again, () => player.attempt(progress.newGame())),
      player.keepsSaves && button(words.load, () => player.open("load")),
      kind === "title"
        ? button(words.settings, () => player.open("settings"))
        : player.hasTitleScreen && button(words.title, () => player.quit()),
    );
    buttons.firstElementChild?.classList.add("weft-primary");
    const heading = el("h1", { dir: "auto" }, kind === "title" ? player.title : words[kind]);
    const tool = (page: Page) => button(words[page], () => player.open(page), "weft-tool");
    // One click too many at the last line must not cost the player that line.
    const tools = el(
      "div",
      "weft-screen-tools",
      kind !== "title" && view.canGoBack && button(words.back, () => player.back(), "weft-tool"),
      kind !== "title" && tool("history"),
      ...(view.extras as Page[]).map(tool),
    );
    fill(screen, cover, el("div", "weft-screen-body", heading, buttons, tools));
    return true;
  }

  /** Draws again whatever shows a slot. */
  savesChanged(name = ""): void {
    const { player, panel } = this;
    if (panel.page === "load" || (panel.page === "save" && !autosaves.includes(name))) player.open(panel.page);
    else if (player.view && !player.started) this.drawScreen(player.view);
  }

  async drawPanel(page: Page): Promise<void> {
    const { player } = this;
    const body = await this.page(page);
    this.panel.show({
      page,
      pages: this.pages(),
      body,
      words: player.words,
      open: (next) => player.open(next),
      close: () => player.toggleMenu(),
      quit: player.started && player.hasTitleScreen ? () => player.quit() : undefined,
    });
  }

  private pages(): Page[] {
    const { started, keepsSaves, view } = this.player;
    const offered: Partial<Record<Page, boolean>> = {
      history: started,
      save: keepsSaves && started && view?.running,
      load: keepsSaves,
      settings: true,
    };
    const extras = (view?.extras ?? []) as Page[];
    return [...(Object.keys(offered) as Page[]).filter((page) => offered[page]), ...extras];
  }

  private async page(page: Page): Promise<HTMLElement> {
    const { player } = this;
    const { words, progress, settings, media, root } = player;
    const { language = "", languages = [] } = player.view ?? {};
    if (page === "history") return historyPage(await player.link.send({ op: "backlog" }), words);
    if (page === "gallery") return galleryPage((await player.link.send({ op: "extras" })).gallery, media, words);
    if (page === "endings") return endingsPage((await player.link.send({ op: "extras" })).endings, words);
    if (page === "credits") return creditsPage((await player.link.send({ op: "extras" })).credits);
    if (page === "settings") {
      return settingsPage({
        settings,
        words,
        languages,
        language,
        change: (changed) => player.attempt(player.changeSettings(changed)),
        fullscreen: () =>
          player.attempt(document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()),
      });
    }
    const redraw = () => this.savesChanged();
    return slotsPage({
      saves: progress.saves,
      media,
      words,
      language,
      saving: page === "save",
      choose: (name, shown) => {
        if (page === "save") player.attempt(progress.save(name, shown).finally(redraw));
        else if (shown) player.attempt(progress.load(shown));
      },
      remove: (name, shown) => player.attempt(progress.remove(name, shown).finally(redraw)),
      exportSaves: () => player.attempt(progress.exportSaves()),
      importSaves: (file) => player.attempt(progress.importSaves(file).finally(redraw)),
    });
  }
}
