import { Announcer } from "./announcer";
import { Mixer } from "./audio";
import { Chrome } from "./chrome";
import { Clock } from "./clock";
import type { Connection } from "./connection";
import { Controls } from "./controls";
import { EarlierLines, TextBox } from "./dialogue";
import { el } from "./dom";
import { Film } from "./film";
import { Keypad } from "./keypad";
import { Link, Refusal } from "./link";
import { marksKey } from "./marks";
import { Media, Outdated } from "./media";
import { Menu } from "./menu";
import { Notices } from "./notices";
import type { Page } from "./panel";
import { Progress } from "./progress";
import type { Cue, Reply, Request, View } from "./protocol";
import { SceneView } from "./scene";
import { instantText, readSettings, type Settings, usualLanguage, writeSettings } from "./settings";
import { Sheet } from "./sheet";
import { followCues } from "./soundtrack";
import { StageView } from "./stage";
import { StorageError, Store } from "./store";
import { directionOf, wordsFor } from "./words";

export interface PlayerOptions {
  /** What tells this game's saves and settings from another's. Without it nothing is stored. */
  storage?: string;
  /** Stands in if the project has no title. */
  title?: string;
  /** The language to begin in, whatever the player chose last time. */
  language?: string;
  /** False shows the session's game as it is, with no title screen. */
  titleScreen?: boolean;
  /** The player is the whole page: it hears every key, takes the focus, and follows the browser's language. */
  ownsPage?: boolean;
  /** Whoever plays is the writer, and is given the engine's reasons and advice. */
  forWriter?: boolean;
  /** What is wrong with the project, to be shown at once. */
  problems?: string;
}

/** How many auto delays it takes to read a screenful. */
const delaysPerScreen = 8;

/** Joins the parts: it hands each reply to those that draw and play, and each wish of the player's to the session. */
export class Player {
  readonly root = el("div", { class: "weft", tabindex: "-1" });
  readonly link: Link;
  readonly media: Media;
  readonly mixer: Mixer;
  readonly scene: SceneView;
  readonly sheet: Sheet;
  readonly menu: Menu;
  readonly progress: Progress;
  readonly settings: Settings;
  view?: View;
  words = wordsFor("en");
  /** The player is past the title screen. */
  started: boolean;
  /** The menu is open, and time stands still. */
  paused = false;
  auto = false;

  private readonly store: Store;
  private readonly box: TextBox;
  private readonly earlier = new EarlierLines();
  private readonly film: Film;
  private readonly stage: StageView;
  private readonly keypad: Keypad;
  private readonly controls: Controls;
  private readonly game: HTMLElement;
  private readonly chrome = new Chrome(this);
  private readonly notices = new Notices(this.root);
  private readonly listening = new AbortController();
  private readonly announcer = new Announcer();
  private readonly clock = new Clock(async (seconds) => this.advancing && this.link.send({ op: "update", seconds }));
  /** The request that is starting or loading a game. */
  private beginning?: Request;
  private turning?: number;
  private clipOver = false;

  constructor(
    parent: HTMLElement,
    private readonly connection: Connection,
    private readonly options: PlayerOptions,
  ) {
    const { signal } = this.listening;
    const turn = () => this.view?.turn ?? 0;
    this.started = !this.hasTitleScreen;
    this.store = new Store(options.storage);
    this.settings = readSettings(this.store);
    this.link = new Link(connection, (reply) => this.receive(reply));
    this.progress = new Progress(this, this.store);
    this.media = new Media(connection, (error) => this.report(error));
    this.mixer = new Mixer(
      this.media,
      this.settings,
      () => this.endClip(),
      (id) => this.tell({ op: "sourceEnded", id }),
    );
    this.film = new Film(this.media, this.settings, () => this.tell({ op: "advance", turn: turn() }));
    this.scene = new SceneView(this.media);
    this.stage = new StageView(this.media, this.scene.element);
    this.box = new TextBox(this.media, () => this.advance());
    this.menu = new Menu({
      pick: (index) => this.tell({ op: "pick", turn: turn(), index }),
      setOption: (index, value) => this.tell({ op: "option", turn: turn(), index, value }),
      answer: (text) => this.tell({ op: "answer", turn: turn(), text }),
    });
    this.sheet = new Sheet([this.earlier.element, this.box.element, this.menu.element], () => this.applyPace());
    this.controls = new Controls(this, Boolean(options.ownsPage), signal);
    this.keypad = new Keypad((code, down) => this.controls.setKey(code, down));

    const { chrome, notices } = this;
    this.game = el("div", "weft-game", this.sheet.element, this.sheet.more, this.keypad.element, chrome.bar);
    this.game.hidden = true;
    this.root.append(this.stage.element, this.announcer.element, this.game, this.film.element);
    this.root.append(chrome.screen, chrome.panel.element, notices.toast);
    parent.replaceChildren(this.root);

    window.addEventListener("pagehide", () => this.progress.autosave(), { signal });
    document.addEventListener("visibilitychange", () => this.visibilityChanged(), { signal });
    this.store.watch((key) => this.changedElsewhere(key), signal);
    this.attempt(this.greet());
  }

  get title(): string {
    return this.view?.title || this.options.title || "";
  }
  get hasTitleScreen(): boolean {
    return this.options.titleScreen ?? true;
  }
  get forWriter(): boolean {
    return Boolean(this.options.forWriter);
  }
  get keepsSaves(): boolean {
    return this.store.keeps;
  }
  get screen(): HTMLElement {
    return this.chrome.screen;
  }
  /** The story or the scene has the screen. */
  get inGame(): boolean {
    return this.advancing && Boolean(this.view?.running);
  }
  get asking(): boolean {
    return Boolean(this.view?.options.length || this.view?.input);
  }
  private get advancing(): boolean {
    return this.started && !this.paused;
  }

  refresh(): void {
    this.tell({ op: "update", seconds: 0 });
  }

  destroy(): void {
    this.listening.abort();
    this.clock.stop();
    this.progress.cancel();
    this.link.close();
    this.mixer.close();
    this.media.close();
    this.scene.close();
    this.sheet.close();
    this.notices.close();
    clearInterval(this.turning);
    this.root.remove();
  }

  tell(request: Request): void {
    this.attempt(this.link.send(request));
  }

  /** Lets work go on by itself, and tells the player if it fails. */
  attempt(work: Promise<unknown>): void {
    work.catch((error) => this.report(error));
  }

  report(error: unknown): void {
    const { words } = this;
    if (this.listening.signal.aborted) return;
    if (error instanceof StorageError) {
      this.notices.show(error.full ? words.storageFull : words.storageBlocked, words.close);
      return;
    }
    if (error instanceof Outdated) {
      this.notices.show(words.outdated, words.close);
      return;
    }
    if (!(error instanceof Refusal)) console.error(error);
    this.notices.show(error instanceof Error ? error.message : String(error), words.close);
  }

  notify(message: string): void {
    this.notices.show(message);
  }

  advance(): void {
    if (this.view?.skip !== "off") this.toggleSkip();
    else if (this.view.video) this.film.focus();
    else if (this.sheet.hasMore && this.box.whole) this.sheet.turn(1);
    else this.tell({ op: "advance", turn: this.view.turn });
  }

  back(): void {
    if (!this.view?.canGoBack) return;
    this.tell({ op: "back" });
    this.progress.moved(-1);
  }

  toggleAuto(): void {
    this.auto = !this.auto;
    this.applySettings();
    if (this.view) this.chrome.drawBar(this.view);
  }

  toggleSkip(): void {
    this.tell({ op: "skip", mode: this.view?.skip !== "off" ? "off" : this.settings.skipUnread ? "all" : "read" });
  }

  /** Hides the text to show the picture, or brings it back. It returns whether that is a change. */
  setTextHidden(hidden: boolean): boolean {
    const before = this.game.classList.contains("weft-unseen");
    return this.game.classList.toggle("weft-unseen", hidden) !== before;
  }

  /** Starts or loads a game. If the session refuses, the screen stays as it is. */
  async begin(request: Request): Promise<void> {
    this.beginning = request;
    await this.link.send(request).finally(() => {
      this.beginning = undefined;
    });
    this.setPaused(false);
  }

  quit(): void {
    this.attempt(
      this.progress.autosave().then(() => {
        [this.started, this.auto] = [false, false];
        this.applySettings();
        this.setPaused(false);
        return this.link.send({ op: "hello" });
      }),
    );
  }

  open(page: Page): void {
    this.setPaused(true);
    this.attempt(this.chrome.drawPanel(page));
  }

  toggleMenu(): void {
    if (this.paused) this.setPaused(false);
    else this.open(this.inGame && this.keepsSaves ? "save" : "settings");
  }

  async changeSettings(changed: Partial<Settings>): Promise<void> {
    if (changed.language) await this.setLanguage(changed.language).finally(() => this.open("settings"));
    Object.assign(this.settings, changed);
    this.applySettings();
    writeSettings(this.store, changed);
  }

  private async setLanguage(code: string): Promise<void> {
    await this.connection.fetchLanguage?.(code).catch((error) => {
      throw error instanceof Outdated ? error : new Refusal(this.words.noNetwork);
    });
    await this.link.send({ op: "language", code });
  }

  private async greet(): Promise<void> {
    const { language, ownsPage, problems } = this.options;
    await this.link.send({ op: "hello" });
    this.applySettings();
    await this.progress.marks.take();
    if (problems) this.report(new Refusal(problems));
    const code = language || (ownsPage && usualLanguage(this.settings, this.view?.languages ?? []));
    if (code) await this.setLanguage(code);
  }

  private changedElsewhere(key: string): void {
    if (key === marksKey) this.attempt(this.progress.marks.take());
    else this.chrome.savesChanged(key.replace("save:", ""));
  }

  private applySettings(): void {
    const { textSize, calm } = this.settings;
    this.root.style.setProperty("--weft-scale", String(textSize));
    this.root.classList.toggle("weft-calm", calm);
    this.mixer.applySettings();
    this.applyPace();
  }

  /** Auto mode goes through a line that is taller than the screen before it leaves it. */
  private applyPace(): void {
    const { textSpeed, autoDelay } = this.settings;
    const { auto, sheet } = this;
    clearInterval(this.turning);
    if (auto && sheet.hasMore) {
      const turn = () => this.inGame && this.box.whole && sheet.turn(1);
      this.turning = window.setInterval(turn, 1000 * autoDelay * delaysPerScreen);
    }
    this.tell({
      op: "pace",
      textSpeed: textSpeed === instantText ? 0 : textSpeed,
      autoDelay: auto && !sheet.hasMore ? autoDelay : 0,
    });
  }

  private setPaused(paused: boolean): void {
    const hadFocus = this.hasFocus();
    this.paused = paused;
    this.game.inert = this.screen.inert = paused;
    this.root.classList.toggle("weft-paused", paused);
    this.film.setPaused(paused);
    this.controls.releaseKeys();
    if (paused) return;
    this.chrome.panel.hide();
    if (this.view) this.chrome.drawScreen(this.view);
    if (hadFocus) this.focus();
    if (this.clipOver) this.endClip();
    if (this.started) this.refresh();
  }

  /** A line may end with its clip, which must not happen behind the menu. */
  private endClip(): void {
    this.clipOver = this.paused;
    if (!this.paused) this.tell({ op: "clipEnded" });
  }

  private visibilityChanged(): void {
    this.mixer.wake();
    if (document.hidden) void this.progress.autosave();
  }

  private hasFocus(): boolean {
    return Boolean(this.options.ownsPage) || this.root.contains(document.activeElement);
  }

  private focus(): void {
    // At the end no button has the focus, so that one press too many does not start the game again.
    const first = this.started ? undefined : this.screen.querySelector("button");
    (first ?? this.root).focus({ preventScroll: true });
    if (this.inGame) this.menu.focusInput();
  }

  private receive(reply: Reply): void {
    const cut = reply.cues.some((cue) => cue.kind === "cut");
    if (cut && this.beginning) {
      this.started = true;
      this.notices.clear();
      if (this.beginning.op === "load" && reply.problems.length > 0)
        this.notices.show(this.words.gameChanged, this.words.close);
    }
    const focused = this.root.contains(document.activeElement) ? document.activeElement : undefined;
    const { turn, language, running } = this.view ?? {};
    this.view = reply.view ?? this.view;
    const { view } = this;
    if (!view) return;

    if (reply.words) this.words = wordsFor(view.language, reply.words.list);
    if (reply.page) this.earlier.draw(reply.page.lines);
    if (cut) this.clipOver = false;
    if (reply.scene) this.scene.show(this.started ? reply.scene : undefined);
    followCues(this.mixer, view, reply.cues, this.started);
    if (view.skip === "off" && !this.settings.calm) this.stage.effects(reply.cues);
    if (reply.view) this.draw(view, reply.cues, cut);
    this.box.type(reply.typed ?? 0);
    this.menu.showTime(reply.timeLeft, this.words);
    this.media.prefetch(reply.ahead ?? []);
    for (const { error, message } of reply.problems) {
      if (error) this.report(new Refusal(message));
      else console.warn(message);
    }
    if (reply.view && !this.paused && (focused || this.options.ownsPage)) {
      const lost =
        focused && focused.getClientRects().length === 0 && !document.activeElement?.matches("input, select");
      if (lost || cut || (view.input && view.turn !== turn)) this.focus();
    }
    if (this.started && !cut && view.language === language && view.turn !== turn) this.progress.moved(1);
    if (this.started && running && !view.running) {
      this.progress.moved(0);
      void this.progress.autosave(); // what the ending has unlocked is kept at once
    }
    this.clock.setIdle(reply.idle || !this.advancing);
  }

  private draw(view: View, cues: Cue[], cut: boolean): void {
    const { words, root } = this;
    const skipping = view.skip !== "off";
    root.lang = view.language;
    root.dir = directionOf(view.language);
    root.dataset.choiceStyle = view.stage.choiceStyle;
    root.dataset.layout = view.stage.layout;
    if (this.options.ownsPage) document.title = this.title;
    this.game.hidden = !this.started || !view.running || Boolean(view.video);
    this.film.draw(view, this.started, words);
    this.stage.draw(view.stage, cues, this.settings.calm || skipping || cut);
    this.stage.spotlight(view.line?.character ?? "");
    const line = this.box.draw(view, words);
    this.sheet.more.ariaLabel = words.more;
    this.keypad.draw(view.keys, view.world && !view.line && !this.asking);
    this.chrome.drawBar(view);
    const asks = this.menu.draw(view, words, cut);
    if (line !== "same" || asks)
      this.sheet.reveal(view.line ? this.box.element : this.menu.element, line === "another");
    const ended = this.chrome.drawScreen(view) && !view.running;
    if (this.asking) this.controls.releaseKeys();
    if (!this.started) return;

    this.announcer.line(view, cues, cut);
    if (asks) this.announcer.options(view.options, words);
    if (ended) this.announcer.say(view.failed ? words.stopped : words.end);
  }
}
