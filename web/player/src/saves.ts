import type { Stage, View } from "./protocol";
import { isRecord, type Store } from "./store";
import { plain } from "./text";

/** A stored save: the engine's own, and what its preview shows. */
export interface Slot {
  version: 1;
  time: number;
  data: string;
  /** How many moves the playthrough has made. The first release did not count them. */
  moves?: number;
  speaker: string;
  text: string;
  stage: Stage;
  thumbnail?: string;
}

export const autosave = "auto";
export const earlierAutosave = "earlier";
export const furthestAutosave = "furthest";
export const autosaves = [autosave, earlierAutosave, furthestAutosave];

/** How far an autosave with no count is taken to have come: far enough that a few lines do not displace it. */
const uncountedMoves = 1000;

/** Slots, named "1", "2" and so on, and three that the player does not write. Other tabs write them too. */
export class Saves {
  /** The autosave that this tab's game follows from. Any other is put aside before it is replaced. */
  private own?: Slot;

  constructor(private readonly store: Store) {}

  /** Returns undefined for an empty slot, and null for one that cannot be read. */
  read(name: string): Slot | null | undefined {
    const stored = this.store.read(`save:${name}`);
    if (stored === undefined) return undefined;
    const whole = isRecord(stored) && stored.version === 1 && typeof stored.data === "string" && isRecord(stored.stage);
    if (!whole) return null;
    return { moves: autosaves.includes(name) ? uncountedMoves : 0, ...(stored as unknown as Slot) };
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
  began(from?: Slot): void {
    this.own = from;
  }

  /** Reports whether a save is the one that this tab's game last wrote or began from. */
  isOwn(slot: Slot): boolean {
    return slot.data === this.own?.data;
  }

  writeAutosave(slot: Slot): void {
    const before = this.read(autosave);
    if (before && !this.isOwn(before)) this.putAside(before);
    this.write(autosave, slot);
    this.own = slot;
  }

  /** Makes an autosave the earlier one. The one that it displaces is kept if no other has come as far. */
  private putAside(slot: Slot): void {
    const displaced = this.read(earlierAutosave);
    if (displaced?.data === slot.data) return;
    const best = Math.max(slot.moves ?? 0, this.read(furthestAutosave)?.moves ?? 0);
    if (displaced && (displaced.moves ?? 0) > best) this.write(furthestAutosave, displaced);
    this.write(earlierAutosave, slot);
  }

  /**
   * Puts saves into the slots that they came from, or where those are taken into the first empty ones.
   * It leaves out what is here already, and returns how many it added.
   */
  add(saves: { name?: string; slot: Slot }[]): number {
    const held = new Set(this.names().map((name) => this.read(name)?.data));
    const fresh = saves.filter(({ slot }) => !held.has(slot.data));
    const homeless: Slot[] = [];
    for (const { name, slot } of fresh) {
      if (name && this.read(name) === undefined) this.write(name, slot);
      else homeless.push(slot);
    }
    let number = 1;
    for (const slot of homeless) {
      while (this.read(String(number)) !== undefined) number++;
      this.write(String(number), slot);
    }
    return fresh.length;
  }
}

export function slotOf(data: string, { line, input, options, stage }: View, moves: number, thumbnail?: string): Slot {
  const text = line ? plain(line.runs) : (input?.prompt ?? options.map((option) => plain(option.runs)).join(" / "));
  return {
    version: 1,
    time: Date.now(),
    data,
    moves,
    speaker: line?.speaker ?? "",
    text: text.slice(0, 200),
    stage,
    thumbnail,
  };
}
