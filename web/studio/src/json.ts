export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}

export const isObject = (v: unknown): v is JsonObject => typeof v === "object" && v !== null && !Array.isArray(v);

/** The elements of what should be a list. Files hold anything, and edits must carry along what they do not understand. */
export const listOf = (v: Json | undefined): Json[] => (Array.isArray(v) ? v : []);

export const objectsOf = (v: Json | undefined): JsonObject[] => listOf(v).filter(isObject);

export const objectOf = (v: Json | undefined): JsonObject => (isObject(v) ? v : {});

/** A scalar as text, and "" for anything else. */
export const textOf = (v: Json | undefined): string => (v === undefined || typeof v === "object" ? "" : String(v));

export const numberOf = (v: Json | undefined, otherwise = 0): number => (typeof v === "number" ? v : otherwise);

/** Looks up a name that came from a user, and so may be "constructor". */
export const own = <T>(table: Record<string, T> | undefined, key: string): T | undefined =>
  table && Object.hasOwn(table, key) ? table[key] : undefined;

/** Returns a copy with a key set, or without it for undefined. */
export function withKey(object: JsonObject, key: string, value: Json | undefined): JsonObject {
  if (value !== undefined) return { ...object, [key]: value };
  const { [key]: _, ...rest } = object;
  return rest;
}

/** Returns a copy with the value at a path replaced. */
export function withPath(root: Json | undefined, path: (string | number)[], value: Json | undefined): Json | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  if (typeof key === "string") return withKey(objectOf(root), key, withPath(own(objectOf(root), key), rest, value));
  const item = withPath(listOf(root)[key], rest, value);
  return item === undefined ? listOf(root).toSpliced(key, 1) : listOf(root).toSpliced(key, 1, item);
}

/** Changes the objects in a list. Those for which `change` returns undefined are left out. */
export function mapList(
  owner: JsonObject,
  key: string,
  change: (item: JsonObject) => JsonObject | undefined,
): JsonObject {
  const list = owner[key];
  if (!Array.isArray(list)) return owner;
  return { ...owner, [key]: list.flatMap<Json>((item) => (isObject(item) ? (change(item) ?? []) : [item])) };
}

export const append = (owner: JsonObject, key: string, ...items: Json[]): JsonObject =>
  items.length === 0 ? owner : { ...owner, [key]: [...listOf(owner[key]), ...items] };

/** Returns a copy of a list in which two items have changed places. */
export const swapped = <T>(list: T[], a: number, b: number): T[] => list.with(a, list[b] as T).with(b, list[a] as T);

export function equal(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => equal(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => equal(a[key], own(b, key)));
}

export function parse(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Returns the stem itself, or with the first number that makes it free. */
export function freeName(stem: string, taken: Set<string>): string {
  let name = stem;
  for (let n = 2; taken.has(name); n++) name = stem + n;
  return name;
}
