// How the open documents stand to the files on disk: saving, changes from outside, and drafts.
import {
  addTab,
  contentOf,
  type Doc,
  docAt,
  docOf,
  editOf,
  hasOwnEditor,
  kindOf,
  load,
  removeTab,
  sync,
  unsaved,
  update,
  useDocuments,
  type Value,
  withStep,
} from "../documents";
import { equal, parse } from "../json";
import { baseName } from "../project";
import type { DiskFile } from "../protocol";
import { commitField } from "../shell/fields";
import { ask, attempt, toast } from "../shell/notices";
import { listen, request } from "../socket";
import { merge, type Side } from "./merge";

const { getState: state, setState } = useDocuments;

/** Returns a function that runs work after all the work that it was given before. */
export function queue() {
  let last: Promise<unknown> = Promise.resolve();
  return <T>(work: () => Promise<T>): Promise<T> => {
    const done = last.then(work);
    last = Promise.allSettled([done]);
    return done;
  };
}

/** For all that reads or changes the digest of a document. */
export const withDisk = queue();

/** Reports whether the file now holds the edits. */
const save = (path: string) => withDisk(() => write(path));

async function write(path: string): Promise<boolean> {
  const doc = docAt(path);
  if (!doc?.dirty) return true;
  try {
    const { rev, conflict } = await request("save", editOf(doc));
    if (conflict) {
      await compareWithDisk(path);
      if (!docAt(path)?.conflict && docAt(path)?.rev !== doc.rev) return write(path);
      setState({ current: path });
      throw new Error("it has changed on disk");
    }
    update(path, { rev, saved: doc.value, conflict: undefined });
    if (docAt(path)?.dirty) sync(path);
    else if (doc.kind === "text" && hasOwnEditor(path) && !doc.asText) redraw(await request("open", { path }));
    return true;
  } catch (error) {
    toast(`${baseName(path)} is not saved: ${(error as Error).message}.`);
    return false;
  }
}

/** Leaves the text editor, if the file has been mended. */
function redraw(file: DiskFile) {
  if (kindOf(file) !== "text" && !docAt(file.path)?.dirty) update(file.path, docOf(file));
}

export async function saveAll(): Promise<boolean> {
  commitField();
  return (await Promise.all(unsaved().map((doc) => save(doc.path)))).every(Boolean);
}

/** The player's frame hands this key on too. */
export function pressSaveKey(e: KeyboardEvent): void {
  if (!(e.ctrlKey || e.metaKey) || e.key.toLowerCase() !== "s") return;
  e.preventDefault();
  e.stopPropagation();
  attempt(saveAll());
}

/** Switches between a file's own editor and its text. It saves first, since only the server can lay edits out as text. */
export async function editAsText(path: string, asText: boolean): Promise<void> {
  if (!(await save(path))) return;
  const file = await request("open", { path });
  if (!asText && kindOf(file) === "text") throw new Error("Mend the problems in this file first.");
  update(path, { ...docOf(file, asText ? "text" : kindOf(file)), asText });
}

export async function close(path: string): Promise<void> {
  if (docAt(path)?.dirty) {
    const reply = await ask({ title: `Save the changes to ${baseName(path)}?`, answers: ["Save", "Discard"] });
    if (!reply || (reply.answer === "Save" && !(await save(path)))) return;
    attempt(request("revert", { path }));
  }
  removeTab(path);
}

/** The document's edits together with those on disk, if the two versions can be compared. */
function merged(doc: Doc, file: DiskFile, winner: Side) {
  const disk = file.rev && (doc.kind === "text" || kindOf(file) === doc.kind) ? contentOf(file, doc.kind) : undefined;
  return disk === undefined || doc.saved === undefined ? undefined : merge(doc.saved, doc.value, disk, winner);
}

/** Gives a document a value that stands on what the disk now holds. */
function rebase(doc: Doc, file: DiskFile, value: Value) {
  const saved = file.rev ? contentOf(file, doc.kind) : undefined;
  const origin = saved === undefined ? doc.origin : file.text;
  const history = equal(value, doc.value) ? {} : withStep(doc);
  update(doc.path, { ...history, value, saved, origin, rev: file.rev, conflict: undefined });
  sync(doc.path);
}

export async function compareWithDisk(path: string): Promise<void> {
  if (!docAt(path)) return;
  const file = await request("open", { path });
  const doc = docAt(path);
  if (!doc) return;
  if (file.rev === doc.rev) return update(path, { conflict: undefined });
  if (file.rev && !doc.dirty) return update(path, docOf(file));
  // Such as a save whose reply was lost with the connection.
  if (file.rev && equal(contentOf(file, doc.kind), doc.value)) return rebase(doc, file, doc.value);
  const both = merged(doc, file, "mine");
  if (!both || both.clashes > 0) return update(path, { conflict: file });
  rebase(doc, file, both.value);
  toast(`${baseName(path)} has changed on disk. It now has those changes and yours.`);
}

/** Ends a conflict. The side that loses is first put in the trash. */
export async function resolve(path: string, winner: Side): Promise<void> {
  const before = docAt(path);
  const file = before?.conflict;
  if (!before || !file) return;
  const loser = winner === "disk" ? editOf(before) : { ...file, origin: "", value: false };
  if (file.rev) toast(`The other version is kept as ${await request("shelve", loser)}.`);
  const doc = docAt(path);
  if (doc?.conflict?.rev !== file.rev) return;
  const both = merged(doc, file, winner);
  if (both || winner === "mine") return rebase(doc, file, both?.value ?? doc.value);
  const fresh = docOf(file);
  update(path, { ...fresh, ...(fresh.kind === doc.kind && withStep(doc)) });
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
    // What the draft was edited from is no longer known if the file has changed, so nothing can be merged.
    saved: unchanged && file.rev ? contentOf(file, doc.kind) : undefined,
    origin: unchanged && file.rev && kindOf(file) === doc.kind ? file.text : draft.text,
    conflict: unchanged ? undefined : file,
  });
  sync(path);
  setState({ current: path });
  const names = unsaved().map((doc) => baseName(doc.path));
  toast(`Unsaved edits were recovered: ${names.join(", ")}.`);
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
    attempt(withDisk(() => compareWithDisk(path)));
    sync(path);
  }
  if (!begun) attempt(begin());
  begun = true;
});

listen("changed", (changed) => {
  for (const path of Object.keys(state().docs)) {
    const touched = changed.some((c) => c === "." || c === path || path.startsWith(`${c}/`));
    if (touched) attempt(withDisk(() => compareWithDisk(path)));
  }
});

export const asText = (value: Value) => (typeof value === "string" ? value : JSON.stringify(value, null, 2));

export function download(href: string, name: string): void {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** Hands the unsaved documents to the browser, for when the studio is gone. */
export function downloadUnsaved(): void {
  for (const { path, value } of unsaved()) download(URL.createObjectURL(new Blob([asText(value)])), baseName(path));
}
