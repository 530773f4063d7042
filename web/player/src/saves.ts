import { type Link, Refusal } from "./link";
import type { Stage, View } from "./protocol";
import { isRecord, type Store } from "./store";
import { plain } from "./text";

/** A stored save: the engine's own, and what its preview shows. */
export interface Slot {
  version: 1;
  time: number;
  data: string;
  speaker: string;
  text: string;
  stage: Stage;
  thumbnail?: string;
}

export const autosave = "auto";
export const earlierAutosave = "earlier";

const bundleFormat = "weft-saves";
/** The most saves that one file may bring. */
const mostImported = 500;

/** Slots, named "1", "2" and so on, and two that the player does not write. */
export class Saves {
  /** The autosave is of another playthrough, and must be put aside before it is replaced. */
  private foreign = true;

  constructor(
    private readonly store: Store,
    private readonly link: Link,
  ) {}

  /** Returns undefined for an empty slot, and null for one that cannot be read. */
  read(name: string): Slot | null | undefined {
    const slot = this.store.read(`save:${name}`);
    if (slot === undefined) return undefined;
    const whole = isRecord(slot) && slot.version === 1 && typeof slot.data === "string" && isRecord(slot.stage);
    return whole ? (slot as unknown as Slot) : null;
  }

  names(): string[] {
    return this.store.keys().flatMap((key) => key.match(/^save:(.+)/)?.[1] ?? []);
  }

  newest(): string | undefined {
    const time = (name: string) => this.read(name)?.time ?? 0;
    return this.names()
      .map((name) => ({ name, time: time(name) }))
      .filter((slot) => slot.time > 0)
      .sort((a, b) => b.time - a.time)[0]?.name;
  }

  write(name: string, slot: Slot): void {
    this.store.write(`save:${name}`, slot);
  }

  remove(name: string): void {
    this.store.remove(`save:${name}`);
  }

  /** Notes that a playthrough has begun, from a slot or from the start. */
  began(from?: string): void {
    this.foreign = from !== autosave;
  }

  writeAutosave(slot: Slot): void {
    const before = this.foreign && this.read(autosave);
    if (before) this.write(earlierAutosave, before);
    this.foreign = false;
    this.write(autosave, slot);
  }

  /** Returns a file of every save, and of the game in progress if there is one. */
  bundle(current?: Slot): string {
    const names = this.names().sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const slots = [...names.map((name) => this.read(name)), current].flatMap((slot) => slot ?? []);
    const unique = new Map(slots.map(({ time, data }) => [data, { time, data }]));
    return JSON.stringify({ format: bundleFormat, version: 1, saves: [...unique.values()] });
  }

  /**
   * Reads such a file, or one save of the engine's. The engine opens each save and
   * gives its preview, so a file has no say in what is drawn.
   */
  async unbundle(text: string): Promise<Slot[]> {
    let file: unknown;
    try {
      file = JSON.parse(text);
    } catch {
      return [];
    }
    if (!isRecord(file) || file.format === undefined) return [];
    if (file.format === bundleFormat && file.version !== 1) throw new Refusal("it is from a newer version of the game");
    const saves: unknown[] = file.format === bundleFormat && Array.isArray(file.saves) ? file.saves : [{ data: text }];
    if (saves.length > mostImported) throw new Refusal(`the file holds more than ${mostImported} saves`);
    const slots: Slot[] = [];
    for (const save of saves) {
      if (!isRecord(save) || typeof save.data !== "string") continue;
      const slot = slotOf(save.data, await this.link.send({ op: "inspect", data: save.data }));
      if (typeof save.time === "number" && save.time > 0 && save.time < slot.time) slot.time = save.time;
      slots.push(slot);
    }
    return slots;
  }

  /** Puts saves into empty slots, leaving out those that a slot holds already. It returns how many it added. */
  add(slots: Slot[]): number {
    const numbered = this.names().filter(Number);
    const held = new Set(numbered.map((name) => this.read(name)?.data));
    const fresh = slots.filter((slot) => !held.has(slot.data));
    let number = 1;
    for (const slot of fresh) {
      while (this.read(String(number)) !== undefined) number++;
      this.write(String(number), slot);
    }
    return fresh.length;
  }
}

export function slotOf(data: string, { line, input, options, stage }: View, thumbnail?: string): Slot {
  const text = line ? plain(line.runs) : (input?.prompt ?? options.map((option) => plain(option.runs)).join(" / "));
  return {
    version: 1,
    time: Date.now(),
    data,
    speaker: line?.speaker ?? "",
    text: text.slice(0, 200),
    stage,
    thumbnail,
  };
}
