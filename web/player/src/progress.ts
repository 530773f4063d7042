import { el } from "./dom";
import { type Link, Refusal } from "./link";
import type { Request, View } from "./protocol";
import { Saves, type Slot, slotOf } from "./saves";
import type { SceneView } from "./scene";
import { isRecord, StorageError, type Store } from "./store";
import type { Words } from "./words";

/** The game whose progress is kept. */
export interface Played {
  readonly link: Link;
  readonly scene: SceneView;
  readonly view?: View;
  readonly words: Words;
  readonly title: string;
  readonly started: boolean;
  begin(request: Request): Promise<void>;
  report(error: unknown): void;
  notify(message: string): void;
}

const autosaveAfter = 1000; // ms
/** Read marks grow with the story, so they are written less often while the player reads. */
const marksEvery = 20_000; // ms
const largestImport = 64 << 20;

/** Keeps the player's progress: saving, loading, the autosave, read marks and files of saves. */
export class Progress {
  readonly saves: Saves;
  private timer?: number;
  private marksWritten = 0;
  private warned = false;

  constructor(
    private readonly player: Played,
    private readonly store: Store,
  ) {
    this.saves = new Saves(store, player.link);
  }

  async restoreMarks(): Promise<void> {
    const marks = this.store.read("read");
    if (!isRecord(marks) || typeof marks.data !== "string") return;
    await this.player.link.send({ op: "addMarks", data: marks.data }).catch(console.warn);
  }

  autosaveSoon(): void {
    this.timer ??= window.setTimeout(() => this.autosave(Date.now() - this.marksWritten > marksEvery), autosaveAfter);
  }

  async autosave(withMarks = true): Promise<void> {
    this.cancel();
    if (!this.store.keeps || !this.player.started) return;
    try {
      const slot = await this.current();
      if (slot) this.saves.writeAutosave(slot);
      if (withMarks) {
        this.store.write("read", { version: 1, data: await this.player.link.send({ op: "marks" }) });
        this.marksWritten = Date.now();
      }
      this.warned = false;
    } catch (error) {
      if (!this.warned || !(error instanceof StorageError)) this.player.report(error);
      this.warned = true;
    }
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  async save(name: string): Promise<void> {
    const slot = await this.current();
    if (!slot) return;
    this.saves.write(name, slot);
    this.player.notify(this.player.words.saved);
  }

  async load(name: string): Promise<void> {
    const slot = this.saves.read(name);
    if (!slot) return;
    await this.autosave();
    await this.explained(this.resume(slot));
    this.saves.began(name);
  }

  async exportSaves(): Promise<void> {
    const blob = new Blob([this.saves.bundle(await this.current())], { type: "application/json" });
    const link = el("a", { href: URL.createObjectURL(blob), download: `${this.player.title} saves.json` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  async importSaves(file: File): Promise<void> {
    const { words } = this.player;
    if (file.size > largestImport) throw new Refusal(words.tooLarge);
    const slots = await this.explained(this.saves.unbundle(await file.text()));
    const [newest] = slots.toSorted((a, b) => b.time - a.time);
    if (!newest) throw new Refusal(words.notSaves);
    try {
      this.player.notify(`${words.imported} ${this.saves.add(slots)}`);
    } catch (error) {
      // With nowhere to keep them, the file is still a way to go on playing.
      if (!this.player.started) await this.resume(newest);
      throw error;
    }
  }

  private resume({ data }: Slot): Promise<void> {
    return this.player.begin({ op: "load", data });
  }

  private async current(): Promise<Slot | undefined> {
    const { player } = this;
    if (!player.started) return undefined;
    const data = await player.link.send({ op: "save" });
    return player.view?.running ? slotOf(data, player.view, player.scene.thumbnail()) : undefined;
  }

  private explained<T>(work: Promise<T>): Promise<T> {
    return work.catch((error) => {
      throw error instanceof Refusal ? new Refusal(`${this.player.words.cannotLoad} ${error.message}`) : error;
    });
  }
}
