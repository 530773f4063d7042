// The open documents and their edits. files/ has how they are saved, merged and changed together.
import { create } from "zustand";
import type { Joint } from "./files/joint";
import { equal, isObject, type JsonObject, parse } from "./json";
import { isMedia, settingsFile } from "./project";
import type { DiskFile, Edit, Place } from "./protocol";
import { commitField } from "./shell/fields";
import { attempt } from "./shell/notices";
import { request } from "./socket";

export type Kind = "graph" | "scene" | "machine" | "tree" | "settings" | "text";
export type Value = JsonObject | string;

/** A value that undo or redo leads to. */
export interface Step {
  value: Value;
  /** The change to several files that lies on the way there, and the value that it left. */
  joint?: Joint;
  left?: Value;
}

export interface Doc {
  path: string;
  kind: Kind;
  value: Value;
  /** The value on disk, and that file's digest. */
  saved?: Value;
  rev: string;
  /** The text whose layout every save follows. */
  origin: string;
  dirty: boolean;
  /** A text has only its joint changes here. Its editor keeps the rest of its history. */
  past: Step[];
  future: Step[];
  /** What is on disk instead, while the user has not yet chosen between the two. */
  conflict?: DiskFile;
  /** The user asked for the text of a file that has another editor. */
  asText?: boolean;
}

/** The tab of the story map. No file can have this name. */
export const mapTab = "/map";

const maxHistory = 500;
const typingMilliseconds = 150;

interface Documents {
  docs: Record<string, Doc>;
  tabs: string[];
  current?: string;
  /** A place that its editor has yet to show. */
  reveal?: Place & { quietly?: boolean };
}

export const useDocuments = create<Documents>(() => ({ docs: {}, tabs: [] }));
const { getState: state, setState } = useDocuments;

export const docAt = (path: string): Doc | undefined => state().docs[path];

export const unsaved = () => Object.values(state().docs).filter((doc) => doc.dirty);

export function update(path: string, fields: Partial<Doc>): void {
  const old = docAt(path);
  if (!old) return;
  const doc = { ...old, ...fields };
  setState({ docs: { ...state().docs, [path]: { ...doc, dirty: !equal(doc.value, doc.saved) } } });
}

const editors: [Kind, (path: string) => boolean, (value: JsonObject) => boolean][] = [
  ["graph", (path) => /\.esgraph$/i.test(path), (value) => Array.isArray(value.nodes)],
  ["scene", (path) => /\.es(scene|prefab)$/i.test(path), (v) => Array.isArray(v.entities) || "basePrefab" in v],
  ["machine", (path) => /\.esfsm$/i.test(path), (value) => Array.isArray(value.states)],
  ["tree", (path) => /\.esbt$/i.test(path), () => true],
  ["settings", (path) => path === settingsFile, () => true],
];

/** A file that is too broken for its own editor opens as text, to be mended. */
export function kindOf({ path, text }: DiskFile): Kind {
  const [kind, , isSound] = editors.find(([, isFor]) => isFor(path)) ?? [];
  const value = kind && parse(text);
  return kind && isObject(value) && isSound?.(value) ? kind : "text";
}

export const hasOwnEditor = (path: string) => editors.some(([, isFor]) => isFor(path));

export function contentOf(file: DiskFile, kind: Kind): Value | undefined {
  const value = kind === "text" ? file.text.replace(/\r\n?/g, "\n") : parse(file.text);
  return typeof value === "string" || isObject(value) ? value : undefined;
}

export function docOf(file: DiskFile, kind = docAt(file.path)?.asText ? "text" : kindOf(file)): Doc {
  const value = contentOf(file, kind) ?? "";
  const { path, rev, text: origin } = file;
  return { path, kind, value, saved: value, rev, origin, dirty: false, past: [], future: [], conflict: undefined };
}

export function editOf({ path, rev, origin, value }: Doc): Edit {
  const isText = typeof value === "string";
  return { path, rev, origin, value: !isText, text: isText ? value : JSON.stringify(value) };
}

const syncs = new Map<string, number>();

/** Tells the server how a document stands. It analyses an unsaved one, and keeps it as a draft. */
function syncNow(path: string) {
  clearTimeout(syncs.get(path));
  syncs.delete(path);
  const doc = docAt(path);
  if (doc) attempt(doc.dirty ? request("edit", editOf(doc)) : request("revert", { path }));
}

export function sync(path: string): void {
  const doc = docAt(path);
  const delay = doc?.kind === "text" ? typingMilliseconds : 0;
  if (doc && !syncs.has(path)) syncs.set(path, window.setTimeout(syncNow, delay, path));
}

/** Sends the edits that are waiting to be sent, so that the next request is answered for them. */
export function syncAll(): void {
  for (const path of [...syncs.keys()]) syncNow(path);
}

/** The same, with what is half typed in a field. */
export function flush(): void {
  commitField();
  syncAll();
}

// No timer runs once the page is leaving, so the last keys typed are sent from here.
addEventListener("beforeunload", (e) => {
  flush();
  if (unsaved().length > 0) e.preventDefault();
});

export function addTab(path: string, doc?: Doc): void {
  const { docs, tabs } = state();
  if (!tabs.includes(path)) setState({ tabs: [...tabs, path], docs: doc ? { ...docs, [path]: doc } : docs });
}

export function removeTab(path: string): void {
  const { [path]: _, ...docs } = state().docs;
  const at = state().tabs.indexOf(path);
  const tabs = state().tabs.filter((tab) => tab !== path);
  setState({ docs, tabs, current: state().current === path ? (tabs[at] ?? tabs.at(-1)) : state().current });
  attempt(request("close", { path }));
}

/** Gives a file a tab, without showing it. */
export async function load(path: string): Promise<void> {
  if (path === mapTab || isMedia(path) || docAt(path)) return addTab(path);
  const file = await request("open", { path });
  if (file.rev === "") throw new Error(`There is no file ${path}.`);
  addTab(path, docOf(file));
}

/** Returns a file's document, which is not kept if the file has no tab. */
export async function peek(path: string): Promise<Doc> {
  const open = docAt(path);
  if (open) return open;
  const file = await request("open", { path });
  if (!docAt(path)) attempt(request("close", { path }));
  return docOf(file);
}

/** Shows a place. Quietly, it leaves the keyboard and the cursor where they are, as the debugger must. */
export function show(place: Place, quietly = false): void {
  const reveal = place.node || place.line ? { ...place, quietly } : undefined;
  attempt(load(place.file).then(() => setState({ current: place.file, reveal })));
}

/** The history with one more step, which leads back to the document's present value. */
export const withStep = (doc: Doc): Pick<Doc, "past" | "future"> =>
  doc.kind === "text"
    ? { past: doc.past, future: doc.future }
    : { past: [...doc.past.slice(-maxHistory), { value: doc.value }], future: [] };

/** Changes a document that is not text, as one step of its history. */
export function change(path: string, edit: (value: JsonObject) => JsonObject): void {
  const doc = docAt(path);
  if (!doc || typeof doc.value === "string") return;
  const value = edit(doc.value);
  if (equal(value, doc.value)) return;
  update(path, { ...withStep(doc), value });
  sync(path);
}

export function changeText(path: string, value: string): void {
  update(path, { value });
  sync(path);
}
