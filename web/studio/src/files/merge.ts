// Joins two versions of a document that were both edited from a third.
import { diff3Merge } from "node-diff3";
import type { Value } from "../documents";
import { equal, isObject, type Json, type JsonObject, own } from "../json";

export type Side = "mine" | "disk";

/** Chooses between two edits of one thing. */
type Settle = <T>(mine: T, disk: T) => T;

function mergeLines(base: string[], mine: string[], disk: string[], settle: Settle): string[] {
  // The comparison is slow where many lines are alike, so the ends that all three share are kept out of it.
  const shortest = Math.min(base.length, mine.length, disk.length);
  const shared = (at: number) => base.at(at) === mine.at(at) && base.at(at) === disk.at(at);
  let [head, tail] = [0, 0];
  while (head < shortest && shared(head)) head++;
  while (head + tail < shortest && shared(-1 - tail)) tail++;
  const middle = (lines: string[]) => lines.slice(head, lines.length - tail);
  const regions = diff3Merge(middle(mine), middle(base), middle(disk));
  const merged = regions.flatMap(({ ok, conflict }) => ok ?? settle(conflict.a, conflict.b));
  return [...base.slice(0, head), ...merged, ...base.slice(base.length - tail)];
}

const identityKeys = ["id", "prefabEntityId", "name", "type"];

/** Finds a key that tells apart the items of each of some lists, and returns the lists as maps. */
function byIdentity(lists: Json[][]): Map<string, Json>[] | undefined {
  for (const key of identityKeys) {
    if (!lists.every((list) => list.every((item) => isObject(item) && item[key] !== undefined))) continue;
    const maps = lists.map((list) => new Map(list.map((item) => [JSON.stringify((item as JsonObject)[key]), item])));
    if (maps.every((map, i) => map.size === lists[i]?.length)) return maps;
  }
  return undefined;
}

function mergeLists(base: Json[], mine: Json[], disk: Json[], settle: Settle): Json[] {
  const [was, ours, theirs] = byIdentity([base, mine, disk]) ?? [];
  if (!was || !ours || !theirs) {
    const spelt = (list: Json[]) => list.map((item) => JSON.stringify(item));
    return mergeLines(spelt(base), spelt(mine), spelt(disk), settle).map((item) => JSON.parse(item));
  }
  // The order is that of the side which changed it. What only the other side has comes last.
  const orderIn = (a: Map<string, Json>, b: Map<string, Json>) => [...a.keys()].filter((id) => b.has(id)).join();
  const reordered = orderIn(ours, was) !== orderIn(was, ours);
  const ids = new Set(reordered ? [...ours.keys(), ...theirs.keys()] : [...theirs.keys(), ...ours.keys()]);
  return [...ids].flatMap((id) => {
    const [a, b] = [ours.get(id), theirs.get(id)];
    // Two new things that were given one id are not versions of each other.
    const item = !was.has(id) && a && b && !equal(a, b) ? settle(a, b) : mergeJson(was.get(id), a, b, settle);
    return item === undefined ? [] : [item];
  });
}

function mergeJson(
  base: Json | undefined,
  mine: Json | undefined,
  disk: Json | undefined,
  settle: Settle,
): Json | undefined {
  if (equal(mine, disk) || equal(base, disk)) return mine;
  if (equal(base, mine)) return disk;
  if (Array.isArray(mine) && Array.isArray(disk))
    return mergeLists(Array.isArray(base) ? base : [], mine, disk, settle);
  if (!isObject(mine) || !isObject(disk)) return settle(mine, disk);
  const was = isObject(base) ? base : {};
  const members = [...new Set([...Object.keys(disk), ...Object.keys(mine)])].map(
    (key) => [key, mergeJson(own(was, key), own(mine, key), own(disk, key), settle)] as const,
  );
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}

/** Keeps the edits of both sides. Where both changed one thing, that is a clash, and the winner's edit stands. */
export function merge(base: Value, mine: Value, disk: Value, winner: Side): { value: Value; clashes: number } {
  let clashes = 0;
  const settle: Settle = (ours, theirs) => {
    clashes++;
    return winner === "mine" ? ours : theirs;
  };
  const lines = (text: Value) => String(text).split("\n");
  const value =
    typeof mine === "string"
      ? mergeLines(lines(base), lines(mine), lines(disk), settle).join("\n")
      : (mergeJson(base, mine, disk, settle) as JsonObject);
  return { value, clashes };
}
