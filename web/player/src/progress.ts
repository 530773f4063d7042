import { type Bundle, mostSaves, readBundle, writeBundle } from "./bundle";
import { el } from "./dom";
import { type Link, Refusal } from "./link";
import { Marks } from "./marks";
import type { Request, View } from "./protocol";
import { Saves, type Slot, slotOf } from "./saves";
import type { SceneView } from "./scene";
import { StorageError, type Store } from "./store";
import type { Words } from "./words";

/** The game whose progress is kept. */
export interface Played {
  readonly link: Link;
  readonly scene: SceneView;
  readonly view?: View;
  readonly words: Words;
  readonly title: string;
  readonly started: boolean;
  /** The one who plays is the game's writer, and wants the engine's reasons. */
  readonly forWriter: boolean;
  begin(request: Request): Promise<void>;
  report(error: unknown): void;
  notify(message: string): void;
}

const autosaveAfter = 1000; // ms
/** Read marks grow with the story. While the player reads, writing them takes at most this share of the time. */
const marksShare = 1 / 100;
const largestImport = 64 << 20;

/** Keeps the player's progress: saving, loading, the autosave, read marks and files of saves. */
export class Progress {
  readonly saves: Saves;
  readonly marks: Marks;
  private moves = 0;
  /** The game has moved since it was loaded or autosaved. A tab whose game has not writes nothing. */
  private unsaved = false;
  private marksUnsaved = false;
  /** When the marks may next be written with an autosave. */
  private marksDue = 0;
  private timer?: number;
  private warned = false;

  constructor(
    private readonly player: Played,
    private readonly store: Store,
  ) {
    this.saves = new Saves(store);
    this.marks = new Marks(store, player.link);
  }

  /** Notes that the game has moved by so many lines, and autosaves soon. */
  moved(by: number): void {
    this.moves = Math.max(0, this.moves + by);
    this.marksUnsaved = true;
    if (this.unsaved && this.timer !== undefined) return;
    this.unsaved = true;
    this.cancel();
    this.timer = window.setTimeout(() => this.autosave(performance.now() >= this.marksDue), autosaveAfter);
  }

  async autosave(withMarks = true): Promise<void> {
    this.cancel();
    if (!this.store.keeps) return;
    // Either may fail for lack of room while the other fits.
    const failures: unknown[] = [];
    if (this.unsaved) await this.writeAutosave().catch((error) => failures.push(error));
    if (withMarks && this.marksUnsaved) await this.writeMarks().catch((error) => failures.push(error));
    if (!withMarks) this.timer ??= window.setTimeout(() => this.autosave(), this.marksDue - performance.now());
    const [failure] = failures;
    if (failure && !(this.warned && failure instanceof StorageError)) this.player.report(failure);
    this.warned = Boolean(failure);
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  async newGame(): Promise<void> {
    await this.autosave();
    await this.player.begin({ op: "start", seed: Math.floor(Math.random() * 2 ** 48) });
    this.saves.began();
    this.moves = 0;
    this.moved(0);
  }

  /** Goes on with the newest game. One that was only left for the title screen is still there, even if it could not be saved. */
  resume(): Promise<void> {
    const { saves, player } = this;
    const newest = saves.read(saves.newest() ?? "");
    if (!newest || (player.view?.running && (this.unsaved || saves.isOwn(newest))))
      return player.begin({ op: "hello" });
    return this.load(newest);
  }

  /** Saves in a slot that the player saw holding `shown`. If another tab has changed it since, it stays. */
  async save(name: string, shown: Slot | null | undefined): Promise<void> {
    const slot = await this.current();
    if (!slot) return;
    this.expect(name, shown);
    this.saves.write(name, slot);
    this.player.notify(this.player.words.saved);
  }

  async remove(name: string, shown: Slot | null | undefined): Promise<void> {
    this.expect(name, shown);
    this.saves.remove(name);
  }

  async load(slot: Slot): Promise<void> {
    await this.autosave();
    await this.player.begin({ op: "load", data: slot.data }).catch((error) => {
      throw error instanceof Refusal ? this.misfit(error) : error;
    });
    this.cancel();
    this.saves.began(slot);
    this.moves = slot.moves ?? 0;
    this.unsaved = false;
  }

  async exportSaves(): Promise<void> {
    const text = writeBundle(this.saves, await this.current(), await this.marks.merged());
    const blob = new Blob([text], { type: "application/json" });
    const link = el("a", { href: URL.createObjectURL(blob), download: `${this.player.title} saves.json` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  async importSaves(file: File): Promise<void> {
    const { words, link } = this.player;
    if (file.size > largestImport) throw new Refusal(words.tooLarge);
    const bundle = readBundle(await file.text());
    if (bundle.newer) throw new Refusal(words.cannotLoad);
    if (bundle.saves.length > mostSaves) throw new Refusal(words.tooLarge);
    if (bundle.saves.length === 0 && !bundle.marks) throw new Refusal(words.notSaves);
    const { opened, refusals } = await this.open(bundle);
    if (bundle.marks) await link.send({ op: "addMarks", data: bundle.marks }).catch(console.warn);
    let added: number;
    try {
      added = this.saves.add(opened);
      if (bundle.marks) await this.marks.write();
    } catch (error) {
      // With nowhere to keep them, the file is still a way to go on playing.
      const [newest] = opened.toSorted((a, b) => b.slot.time - a.slot.time);
      if (newest && !this.player.started) await this.load(newest.slot);
      throw error;
    }
    if (refusals[0] && opened.length === 0) throw this.misfit(refusals[0]);
    if (refusals[0]) throw new Refusal(`${words.imported} ${added}\n${words.leftOut} ${refusals.length}`);
    this.player.notify(`${words.imported} ${added}`);
  }

  /** The engine opens each save and gives its preview, so a file has no say in what is drawn. */
  private async open({ saves }: Bundle): Promise<{ opened: { name?: string; slot: Slot }[]; refusals: Refusal[] }> {
    const opened = [];
    const refusals = [];
    for (const { slot: name, time, moves, data } of saves) {
      try {
        const slot = slotOf(data, await this.player.link.send({ op: "inspect", data }), moves ?? 0);
        slot.time = Math.min(slot.time, time ?? slot.time);
        opened.push({ name, slot });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusals.push(error);
      }
    }
    return { opened, refusals };
  }

  private async writeMarks(): Promise<void> {
    const began = performance.now();
    await this.marks.write();
    this.marksUnsaved = false;
    this.marksDue = began + (performance.now() - began) / marksShare;
  }

  private async writeAutosave(): Promise<void> {
    const slot = await this.current();
    if (slot) this.saves.writeAutosave(slot);
    this.unsaved = false;
  }

  private async current(): Promise<Slot | undefined> {
    const { player } = this;
    if (!player.started) return undefined;
    const data = await player.link.send({ op: "save" });
    return player.view?.running ? slotOf(data, player.view, this.moves, player.scene.thumbnail()) : undefined;
  }

  private expect(name: string, shown: Slot | null | undefined): void {
    if (this.saves.read(name)?.time !== shown?.time) throw new Refusal(this.player.words.slotChanged);
  }

  /** Words the engine's refusal of a save for whoever is playing. Its advice is for the writer. */
  private misfit(refusal: Refusal): Refusal {
    const { words, forWriter } = this.player;
    console.warn(refusal.message);
    return new Refusal(forWriter ? `${words.cannotLoad}\n${refusal.message}` : words.cannotLoad);
  }
}
