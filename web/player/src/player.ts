import { Mixer } from "./audio";
import { Chrome } from "./chrome";
import { Clock } from "./clock";
import { Controls } from "./controls";
import { TextBox } from "./dialogue";
import { changes, el } from "./dom";
import { Keypad } from "./keypad";
import { Link, Refusal } from "./link";
import { Media } from "./media";
import { Menu } from "./menu";
import { Notices } from "./notices";
import type { Page } from "./panel";
import { Progress } from "./progress";
import type { Connection, Cue, Reply, Request, View } from "./protocol";
import { SceneView } from "./scene";
import { instantText, readSettings, type Settings, writeSettings } from "./settings";
import { StageView } from "./stage";
import { StorageError, Store } from "./store";
import { plain, spoken } from "./text";
import { directionOf, preferredLanguage, wordsFor } from "./words";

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
}

/** Joins the parts: it hands each reply to those that draw and play, and each wish of the player's to the session. */
export class Player {
  readonly root = el("div", { class: "weft", tabindex: "-1" });
  readonly link: Link;
  readonly media: Media;
  readonly mixer: Mixer;
  readonly scene: SceneView;
  readonly box: TextBox;
  readonly menu: Menu;
  readonly progress: Progress;
  readonly settings: Settings;
  view?: View;
  /** The player is past the title screen. */
  started: boolean;
  /** The menu is open, and time stands still. */
  paused = false;
  auto = false;

  private readonly store: Store;
  private readonly stage: StageView;
  private readonly keypad: Keypad;
  private readonly controls: Controls;
  private readonly game: HTMLElement;
  private readonly chrome = new Chrome(this);
  private readonly notices = new Notices();
  private readonly listening = new AbortController();
  private readonly lineChanged = changes();
  private readonly clock = new Clock(async (seconds) => this.advancing && this.link.send({ op: "update", seconds }));
  private beginning = false;
  private clipOver = false;

  constructor(
    parent: HTMLElement,
    connection: Connection,
    private readonly options: PlayerOptions,
  ) {
    const { signal } = this.listening;
    const turn = () => this.view?.turn ?? 0;
    this.started = !this.hasTitleScreen;
    this.store = new Store(options.storage);
    this.settings = readSettings(this.store);
    this.link = new Link(connection, (reply) => this.receive(reply));
    this.progress = new Progress(this, this.store);
    this.media = new Media(connection);
    this.mixer = new Mixer(this.media, this.settings, () => this.endClip());
    this.scene = new SceneView(this.media);
    this.stage = new StageView(this.media, this.scene.element);
    this.box = new TextBox(this.media, () => this.advance());
    this.menu = new Menu({
      pick: (index) => this.tell({ op: "pick", turn: turn(), index }),
      setOption: (index, value) => this.tell({ op: "option", turn: turn(), index, value }),
      answer: (text) => this.tell({ op: "answer", turn: turn(), text }),
    });
    this.controls = new Controls(this, Boolean(options.ownsPage), signal);
    this.keypad = new Keypad((code, down) => this.controls.setKey(code, down));

    const { chrome, notices } = this;
    this.game = el("div", "weft-game", this.menu.element, this.box.element, this.keypad.element, chrome.bar);
    this.game.hidden = true;
    this.root.append(this.stage.element, notices.live, this.game, chrome.screen, chrome.panel.element, notices.toast);
    parent.replaceChildren(this.root);

    window.addEventListener("pagehide", () => this.progress.autosave(), { signal });
    document.addEventListener("visibilitychange", () => this.visibilityChanged(), { signal });
    this.attempt(this.greet());
  }

  get words() {
    return wordsFor(this.view?.language ?? "en");
  }
  get title(): string {
    return this.view?.title || this.options.title || "";
  }
  get hasTitleScreen(): boolean {
    return this.options.titleScreen ?? true;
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
    this.scene.close();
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
    if (!(error instanceof Refusal)) console.error(error);
    this.notices.show(error instanceof Error ? error.message : String(error), words.close);
  }

  notify(message: string): void {
    this.notices.show(message);
  }

  advance(): void {
    if (this.view?.skip !== "off") this.toggleSkip();
    else this.tell({ op: "advance", turn: this.view.turn });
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

  newGame(): void {
    this.progress.saves.began();
    this.attempt(this.begin({ op: "start", seed: Math.floor(Math.random() * 2 ** 48) }));
  }

  /** Starts or loads a game. If the session refuses, the screen stays as it is. */
  async begin(request: Request): Promise<void> {
    this.beginning = true;
    await this.link.send(request).finally(() => {
      this.beginning = false;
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
    Object.assign(this.settings, changed);
    this.applySettings();
    if (changed.language) {
      await this.link.send({ op: "language", code: changed.language });
      this.open("settings");
    }
    writeSettings(this.store, changed);
  }

  private async greet(): Promise<void> {
    await this.link.send({ op: "hello" });
    this.applySettings();
    const { languages = [] } = this.view ?? {};
    const chosen = languages.find((code) => code === this.settings.language);
    const code = this.options.language || chosen || (this.options.ownsPage && preferredLanguage(languages));
    if (code) await this.link.send({ op: "language", code });
    await this.progress.restoreMarks();
  }

  private applySettings(): void {
    const { textSpeed, textSize, autoDelay, calm } = this.settings;
    this.root.style.setProperty("--weft-scale", String(textSize));
    this.root.classList.toggle("weft-calm", calm);
    this.mixer.applySettings();
    this.tell({
      op: "pace",
      textSpeed: textSpeed === instantText ? 0 : textSpeed,
      autoDelay: this.auto ? autoDelay : 0,
    });
  }

  private setPaused(paused: boolean): void {
    const hadFocus = this.hasFocus();
    this.paused = paused;
    this.game.inert = this.screen.inert = paused;
    this.root.classList.toggle("weft-paused", paused);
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
    }
    const focused = this.root.contains(document.activeElement) ? document.activeElement : undefined;
    const turn = this.view?.turn;
    this.view = reply.view ?? this.view;
    const { view } = this;
    if (!view) return;

    if (reply.scene) this.scene.show(this.started ? reply.scene : undefined);
    this.play(view, reply.cues, cut);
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
    if (view.turn !== turn && this.started) this.progress.autosaveSoon();
    this.clock.setIdle(reply.idle || !this.advancing);
  }

  private draw(view: View, cues: Cue[], cut: boolean): void {
    const { words, root } = this;
    const skipping = view.skip !== "off";
    root.lang = view.language;
    root.dir = directionOf(view.language);
    root.dataset.choiceStyle = view.stage.choiceStyle;
    this.game.hidden = !this.started || !view.running;
    this.stage.draw(view.stage, cues, this.settings.calm || skipping || cut);
    this.stage.spotlight(view.line?.character ?? "");
    this.box.draw(view, words);
    this.keypad.draw(view.keys, view.world && !view.line && !this.asking);
    this.chrome.drawBar(view);
    const asks = this.menu.draw(view, words, cut);
    const ended = this.chrome.drawScreen(view) && !view.running;
    if (this.asking) this.controls.releaseKeys();
    if (!this.started) return;

    const line = view.line && spoken(view.line);
    const shown = cues.findLast((cue) => cue.kind === "line");
    const differs = this.lineChanged(line);
    if (line && !skipping && (cut || (shown && (differs || !shown.again)))) this.notices.say(line);
    if (asks && view.options.length > 0) {
      const list = view.options.map(
        (o, i) => `${i + 1}. ${plain(o.runs)}${o.enabled ? "" : ` (${words.unavailable})`}`,
      );
      this.notices.say([words.choices, ...list].join("\n"));
    }
    if (ended) this.notices.say(view.failed ? words.stopped : words.end);
  }

  private play(view: View, cues: Cue[], cut: boolean): void {
    const { mixer } = this;
    const { music, audio } = view.stage;
    if (cut) {
      this.clipOver = false;
      mixer.hush();
      mixer.setAudio(this.started && audio?.loop ? audio : undefined);
    }
    const fade = cues.findLast((cue) => cue.kind === "music")?.seconds ?? 0.6;
    mixer.setMusic(this.started ? music : { name: "title", file: view.theme, volume: 1, loop: true }, fade);
    const skipping = view.skip !== "off";
    for (const cue of cues) {
      if (cue.kind === "hush") mixer.hush();
      else if (cue.kind === "audio") mixer.setAudio(audio);
      else if (cue.kind === "voice" || (cue.kind === "sfx" && !skipping)) mixer.cue(cue);
      else if (cue.kind === "effect" && !skipping && !this.settings.calm) this.stage.effect(cue.name, cue.seconds);
    }
  }
}
