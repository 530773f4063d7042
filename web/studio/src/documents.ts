// The open documents: their edits, their history, and how they stand to the files on disk.
import { create } from "zustand";
import { equal, isObject, type JsonObject, parse } from "./json";
import { baseName } from "./project";
import type { DiskFile, Edit, Place } from "./protocol";
import { commitField } from "./shell/fields";
import { ask, attempt, toast } from "./shell/notices";
import { listen, request } from "./socket";

export type Kind = "graph" | "scene" | "text";
type Value = JsonObject | string;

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
  past: Value[];
  future: Value[];
  /** What is on disk instead, while the user has not yet chosen between the two. */
  conflict?: DiskFile;
}

/** The tab of the story map. No file can have this name. */
export const mapTab = "/map";

const maxHistory = 500;
const syncMilliseconds = { graph: 0, scene: 0, text: 150 };

interface Documents {
  docs: Record<string, Doc>;
  tabs: string[];
  current?: string;
  /** A place that its editor has yet to show. */
  reveal?: Place;
}

export const useDocuments = create<Documents>(() => ({ docs: {}, tabs: [] }));
const { getState: state, setState } = useDocuments;

const unsaved = () => Object.values(state().docs).filter((doc) => doc.dirty);

function update(path: string, fields: Partial<Doc>) {
  const old = state().docs[path];
  if (!old) return;
  const doc = { ...old, ...fields };
  setState({ docs: { ...state().docs, [path]: { ...doc, dirty: !equal(doc.value, doc.saved) } } });
}

/** A graph or scene that is too broken to draw opens as text, to be mended. */
function kindOf({ path, text }: DiskFile): Kind {
  const kind = /\.esgraph$/i.test(path) ? "graph" : /\.es(scene|prefab)$/i.test(path) ? "scene" : "text";
  const value = kind === "text" ? undefined : parse(text);
  return isObject(value) && Array.isArray(kind === "graph" ? value.nodes : value.entities) ? kind : "text";
}

function contentOf(file: DiskFile, kind: Kind): Value | undefined {
  const value = kind === "text" ? file.text.replace(/\r\n?/g, "\n") : parse(file.text);
  return typeof value === "string" || isObject(value) ? value : undefined;
}

function docOf(file: DiskFile, kind = kindOf(file)): Doc {
  const value = contentOf(file, kind) ?? "";
  const { path, rev, text: origin } = file;
  return { path, kind, value, saved: value, rev, origin, dirty: false, past: [], future: [], conflict: undefined };
}

function editOf({ path, rev, origin, value }: Doc): Edit {
  const isText = typeof value === "string";
  return { path, rev, origin, value: !isText, text: isText ? value : JSON.stringify(value) };
}

const syncs = new Map<string, number>();

/** Tells the server how a document stands. It analyses an unsaved one, and keeps it as a draft. */
function syncNow(path: string) {
  clearTimeout(syncs.get(path));
  syncs.delete(path);
  const doc = state().docs[path];
  if (doc) attempt(doc.dirty ? request("edit", editOf(doc)) : request("revert", { path }));
}

function sync(path: string) {
  const doc = state().docs[path];
  if (doc && !syncs.has(path)) syncs.set(path, window.setTimeout(syncNow, syncMilliseconds[doc.kind], path));
}

// No timer runs once the page is leaving, so the last keys typed are sent from here.
addEventListener("beforeunload", (e) => {
  commitField();
  for (const path of [...syncs.keys()]) syncNow(path);
  if (unsaved().length > 0) e.preventDefault();
});

function addTab(path: string, doc?: Doc) {
  const { docs, tabs } = state();
  if (!tabs.includes(path)) setState({ tabs: [...tabs, path], docs: doc ? { ...docs, [path]: doc } : docs });
}

/** Gives a file a tab, without showing it. */
export async function load(path: string): Promise<void> {
  if (path === mapTab || state().docs[path]) return addTab(path);
  const file = await request("open", { path });
  if (file.rev === "") throw new Error(`There is no file ${path}.`);
  addTab(path, docOf(file));
}

export function show(place: Place): void {
  const reveal = place.node || place.line ? place : undefined;
  attempt(load(place.file).then(() => setState({ current: place.file, reveal })));
}

export async function createFile(path: string, text: string): Promise<void> {
  const taken = (await request("open", { path })).rev !== "";
  if (taken || (await request("save", { path, rev: "", origin: "", text, value: false })).conflict) {
    throw new Error(`There is already a file ${path}.`);
  }
  show({ file: path });
}

/** What a step does to other files, when it is taken or taken again, and when it is undone. */
type Effect = (undone: boolean) => void;

/** By the value that a step led to. */
const effects = new WeakMap<JsonObject, Effect>();

/** Changes a graph or scene, as one step of its history. */
export function change(path: string, edit: (value: JsonObject) => JsonObject, effect?: Effect): void {
  const doc = state().docs[path];
  if (!doc || typeof doc.value === "string") return;
  const value = edit(doc.value);
  if (equal(value, doc.value)) return;
  update(path, { value, past: [...doc.past.slice(-maxHistory), doc.value], future: [] });
  sync(path);
  if (effect) effects.set(value, effect);
  effect?.(false);
}

/** Changes a text. Its editor keeps the history. */
export function changeText(path: string, value: string): void {
  update(path, { value });
  sync(path);
}

export function travel(path: string, from: "past" | "future"): void {
  const doc = state().docs[path];
  const value = doc?.[from].at(-1);
  if (!doc || value === undefined) return;
  const to = from === "past" ? "future" : "past";
  update(path, { value, [from]: doc[from].slice(0, -1), [to]: [...doc[to], doc.value] });
  sync(path);
  const later = from === "past" ? doc.value : value;
  if (typeof later !== "string") effects.get(later)?.(from === "past");
}

/** Saves first, since only the server can lay unsaved edits out as the file's text. */
export async function editAsText(path: string): Promise<void> {
  if (await save(path)) update(path, docOf(await request("open", { path }), "text"));
}

let saving: Promise<unknown> = Promise.resolve();

/** Saves after any save that is under way, since that changes the digest. It reports whether the file now holds the edits. */
function save(path: string): Promise<boolean> {
  const done = saving.then(() => write(path));
  saving = done;
  return done;
}

async function write(path: string): Promise<boolean> {
  const doc = state().docs[path];
  if (!doc?.dirty) return true;
  try {
    const { rev, conflict } = await request("save", editOf(doc));
    if (conflict) {
      await compareWithDisk(path);
      setState({ current: path });
      throw new Error("it has changed on disk");
    }
    update(path, { rev, saved: doc.value, conflict: undefined });
    if (state().docs[path]?.dirty) sync(path);
    else if (doc.kind === "text" && /\.es(graph|scene|prefab)$/i.test(path)) redraw(await request("open", { path }));
    return true;
  } catch (error) {
    toast(`${baseName(path)} is not saved: ${(error as Error).message}.`);
    return false;
  }
}

/** Leaves the text editor, if the file has been mended. */
function redraw(file: DiskFile) {
  if (kindOf(file) !== "text" && !state().docs[file.path]?.dirty) update(file.path, docOf(file));
}

export async function saveAll(): Promise<boolean> {
  commitField();
  return (await Promise.all(unsaved().map((doc) => save(doc.path)))).every(Boolean);
}

export async function close(path: string): Promise<void> {
  if (state().docs[path]?.dirty) {
    const reply = await ask({ title: `Save the changes to ${baseName(path)}?`, answers: ["Save", "Discard"] });
    if (!reply || (reply.answer === "Save" && !(await save(path)))) return;
    attempt(request("revert", { path }));
  }
  const { [path]: _, ...docs } = state().docs;
  const at = state().tabs.indexOf(path);
  const tabs = state().tabs.filter((tab) => tab !== path);
  setState({ docs, tabs, current: state().current === path ? (tabs[at] ?? tabs.at(-1)) : state().current });
  attempt(request("close", { path }));
}

async function compareWithDisk(path: string) {
  const file = await request("open", { path });
  const doc = state().docs[path];
  if (!doc) return;
  if (file.rev === doc.rev) update(path, { conflict: undefined });
  // Such as a save whose reply was lost with the connection.
  else if (file.rev !== "" && doc.dirty && equal(contentOf(file, doc.kind), doc.value)) {
    update(path, { rev: file.rev, saved: doc.value, conflict: undefined });
    sync(path);
  } else if (doc.dirty || file.rev === "") update(path, { conflict: file });
  else update(path, docOf(file));
}

/** Ends a conflict. Keeping the page's version leaves it unsaved, and ready to be saved over the file. */
export function resolve(path: string, keep: "mine" | "disk"): void {
  const doc = state().docs[path];
  const file = doc?.conflict;
  if (!doc || !file) return;
  if (keep === "mine") {
    update(path, { rev: file.rev, saved: file.rev ? contentOf(file, doc.kind) : undefined, conflict: undefined });
  } else {
    const fresh = docOf(file);
    update(path, { ...fresh, past: fresh.kind === doc.kind ? [...doc.past, doc.value] : [] });
  }
  sync(path);
}

async function recover(draft: DiskFile) {
  const { path } = draft;
  const file = await request("open", { path });
  if (file.text === draft.text) return attempt(request("revert", { path }));
  const doc = docOf(draft);
  const unchanged = file.rev === draft.rev;
  addTab(path, doc);
  update(path, {
    saved: file.rev ? contentOf(file, doc.kind) : undefined,
    origin: unchanged && file.rev && kindOf(file) === doc.kind ? file.text : draft.text,
    conflict: unchanged ? undefined : file,
  });
  sync(path);
  setState({ current: path });
  toast(
    `Unsaved edits were recovered: ${unsaved()
      .map((doc) => baseName(doc.path))
      .join(", ")}.`,
  );
}

async function begin() {
  const [current, ...tabs] = parse(sessionStorage.getItem("tabs") ?? "[]") as string[];
  const drafts = await request("drafts", {});
  const failed = (draft: DiskFile) => (error: Error) =>
    toast(`The unsaved edits of ${baseName(draft.path)} are kept, but cannot be opened: ${error.message}.`);
  await Promise.all(drafts.map((draft) => recover(draft).catch(failed(draft))));
  await Promise.allSettled(tabs.map(load));
  if (current && state().tabs.includes(current)) setState({ current });
  useDocuments.subscribe((now, before) => {
    if (now.tabs === before.tabs && now.current === before.current) return;
    sessionStorage.setItem("tabs", JSON.stringify([now.current ?? "", ...now.tabs]));
  });
}

let begun = false;

listen("connected", (connected) => {
  if (!connected) return;
  for (const path of Object.keys(state().docs)) {
    attempt(compareWithDisk(path));
    sync(path);
  }
  if (!begun) attempt(begin());
  begun = true;
});

listen("changed", (changed) => {
  for (const path of Object.keys(state().docs)) {
    if (changed.some((c) => c === "." || c === path || path.startsWith(`${c}/`))) attempt(compareWithDisk(path));
  }
});

/** Hands the unsaved documents to the browser, for when the studio is gone. */
export function downloadUnsaved(): void {
  for (const { path, value } of unsaved()) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([typeof value === "string" ? value : JSON.stringify(value, null, 2)]));
    link.download = baseName(path);
    link.click();
  }
}
