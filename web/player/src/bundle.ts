// The file that "Export saves" writes and "Import saves" reads.
import { autosave, autosaves, type Saves, type Slot } from "./saves";
import { isRecord } from "./store";

const format = "weft-saves";
/** The most saves that one file may bring, and the highest slot that it may name. */
export const mostSaves = 500;

export interface BundledSave {
  /** The slot that it was in. The first release's files do not say. */
  slot?: string;
  time?: number;
  moves?: number;
  data: string;
}

export interface Bundle {
  /** It is of a later version, which this player cannot read. */
  newer?: boolean;
  saves: BundledSave[];
  marks?: string;
}

/** Returns a file of every save, of the game in progress if there is one, and of the read marks. */
export function writeBundle(stored: Saves, current: Slot | undefined, marks: string): string {
  const saves: BundledSave[] = [];
  const add = (name: string, slot: Slot | null | undefined) => {
    const repeated = autosaves.includes(name) && saves.some((save) => save.data === slot?.data);
    if (slot && !repeated) saves.push({ slot: name, time: slot.time, moves: slot.moves, data: slot.data });
  };
  const numbered = stored.names().filter(Number);
  for (const name of numbered.sort((a, b) => Number(a) - Number(b))) add(name, stored.read(name));
  add(autosave, current);
  for (const name of autosaves) add(name, stored.read(name));
  return JSON.stringify({ format, version: 1, saves, marks });
}

/** Reads such a file, or one save of the engine's. Anything else holds no saves. */
export function readBundle(text: string): Bundle {
  let file: unknown;
  try {
    file = JSON.parse(text);
  } catch {
    return { saves: [] };
  }
  if (!isRecord(file) || file.format === undefined) return { saves: [] };
  if (file.format !== format) return { saves: [{ data: text }] };
  if (file.version !== 1) return { newer: true, saves: [] };
  return {
    saves: Array.isArray(file.saves) ? file.saves.flatMap(readSave) : [],
    marks: typeof file.marks === "string" ? file.marks : undefined,
  };
}

function readSave(save: unknown): BundledSave[] {
  if (!isRecord(save) || typeof save.data !== "string") return [];
  const name = String(save.slot);
  const named = autosaves.includes(name) || (/^[1-9]\d*$/.test(name) && Number(name) <= mostSaves);
  const positive = (n: unknown) => (typeof n === "number" && n > 0 ? n : undefined);
  return [{ slot: named ? name : undefined, time: positive(save.time), moves: positive(save.moves), data: save.data }];
}
