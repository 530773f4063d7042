// What can be done with the project's files: making, renaming, duplicating, deleting, adding media and exporting.
import { show } from "../documents";
import { freeName } from "../json";
import { baseName, explain, extensionOf, folderOf, isMedia, stem, useProject } from "../project";
import type { Edit } from "../protocol";
import { settleBeginning } from "../settings/beginning";
import { count, type MenuRequest } from "../shell/controls";
import { ask, attempt, toast } from "../shell/notices";
import { request } from "../socket";
import { announce, changeFiles } from "./joint";
import { askToDelete, rename, whereIs } from "./renaming";
import { download } from "./saving";

export const pretty = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

export const newFile = (path: string, text: string): Edit => ({ path, text, rev: "", origin: "", value: false });

const firstScript =
  "// Each line is shown in turn. * begins an option, # a label, and -> goes to one.\n\nOnce upon a time.\n";

function emptyPrefab(name: string) {
  const components = [{ type: "Transform", data: { position: { x: 0, y: 0, z: 0 } } }];
  const root = { prefabEntityId: "0", name, parent: null, children: [], visible: true, components };
  return { version: "2", name, rootEntityId: "0", entities: [root] };
}

const templates: [title: string, name: string, extension: string, text: (name: string) => string][] = [
  ["New Script Graph", "graph", ".esgraph", (name) => pretty({ version: "1.0", name, nodes: [], edges: [] })],
  ["New Dialogue Script", "script", ".txt", () => firstScript],
  ["New Scene", "main", ".esscene", (name) => pretty({ version: 4, name, entities: [] })],
  ["New Prefab", "prefab", ".esprefab", (name) => pretty(emptyPrefab(name))],
  ["New State Machine", "machine", ".esfsm", () => pretty({ initial: "Idle", states: [{ name: "Idle", x: 0, y: 0 }] })],
  ["New Behaviour Tree", "tree", ".esbt", () => pretty({ root: { type: "selector", id: "selector", x: 0, y: 0 } })],
];

const cleaned = (typed: string) =>
  typed
    .trim()
    .replaceAll("\\", "/")
    .replace(/^\.?\/+|\/+$/g, "");

/** A path that no file has, as near to this one as can be. */
export function freePath(path: string, also: string[] = []): string {
  const extension = extensionOf(path);
  const alike = [...useProject.getState().files, ...also].filter((file) => extensionOf(file) === extension);
  const bare = (file: string) => file.slice(0, file.length - extension.length);
  return freeName(bare(path), new Set(alike.map(bare))) + extension;
}

/** Asks for the path of a file, starting from a suggestion whose extension it keeps. */
export async function askForPath(title: string, answer: string, suggested: string): Promise<string | undefined> {
  const extension = extensionOf(suggested);
  const detail = `A name, or a path from the project's folder. ${extension} is added.`;
  const reply = await ask({ title, detail, answers: [answer], text: suggested.slice(0, -extension.length) });
  const typed = cleaned(reply?.text ?? "");
  if (typed === "") return undefined;
  return typed.toLowerCase().endsWith(extension.toLowerCase()) ? typed : typed + extension;
}

/** A free path beside the other files of its kind. Scripts are named by their path, so they start at the root. */
export function suggestPath(name: string, extension: string): string {
  const alike = useProject.getState().files.find((file) => file.endsWith(extension));
  return freePath((extension === ".txt" ? "" : folderOf(alike ?? "")) + name + extension);
}

export async function createFile(path: string, text: string): Promise<void> {
  const taken = (await request("open", { path })).rev !== "";
  if (taken || (await request("save", newFile(path, text))).conflict)
    throw new Error(`There is already a file ${path}.`);
}

export function newFileItems(folder?: string): MenuRequest["items"] {
  return templates.map(([title, name, extension, text]) => {
    const make = async () => {
      const suggested = folder ? freePath(`${folder}/${name}${extension}`) : suggestPath(name, extension);
      const path = await askForPath(title, "Create", suggested);
      if (!path) return;
      await createFile(path, text(stem(path)));
      show({ file: path });
    };
    return [title, () => attempt(make())];
  });
}

export const isFile = (path: string) => useProject.getState().files.includes(path);

/** Renames a file or a folder. */
export async function renameFile(path: string): Promise<void> {
  const title = `Rename or move ${baseName(path)}`;
  const to = isFile(path)
    ? await askForPath(title, "Rename", path)
    : cleaned((await ask({ title, answers: ["Rename"], text: path }))?.text ?? "");
  if (to) await moveFile(path, to);
}

export async function moveFile(path: string, to: string): Promise<void> {
  if (to !== path) await rename({ kind: "file", file: "", name: path }, to);
}

export async function duplicateFile(path: string): Promise<void> {
  const to = await askForPath(`Duplicate ${baseName(path)}`, "Duplicate", freePath(path));
  if (!to) return;
  await changeFiles(`Duplicate ${path}`, () => ({ copies: [{ from: path, to }] }));
  show({ file: to });
}

/** Deletes a file or a folder. */
export async function deleteFile(path: string): Promise<void> {
  const deletes = useProject.getState().files.filter((file) => file === path || file.startsWith(`${path}/`));
  const detail = isFile(path) ? "" : `It holds ${count(deletes.length, "file")}.`;
  if (!(await askToDelete({ kind: "file", file: "", name: path }, detail))) return;
  announce(await changeFiles(`Delete ${path}`, () => ({ deletes })), `Deleted ${path}.`);
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ""));
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/** What fits in one message to the server, once it is encoded. */
const maxUpload = 45e6;

/** Copies pictures and sounds into the project, never over a file that is there. */
export async function addMedia(files: File[], folder = "assets"): Promise<void> {
  const added: string[] = [];
  const refused: string[] = [];
  for (const file of files) {
    if (!isMedia(file.name)) refused.push(`${file.name} is not a picture, a sound or a video.`);
    else if (file.size > maxUpload) refused.push(`${file.name} is over 45 MB: copy it into the folder yourself.`);
    else {
      const path = freePath(`${folder}/${file.name}`, added);
      await changeFiles(`Add ${path}`, async () => ({ uploads: [{ path, data: await base64Of(file) }] }));
      added.push(path);
    }
  }
  const summary = added.length > 1 ? `${count(added.length, "file")} to ${folder}` : added[0];
  toast([summary && `Added ${summary}.`, ...refused.slice(0, 3)].filter(Boolean).join(" "));
}

export function chooseMedia(folder?: string): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    accept: "image/*,audio/*,video/*",
  });
  input.onchange = () => attempt(addMedia([...(input.files ?? [])], folder));
  input.click();
}

/** Saves, and hands the browser the game as a zip file. */
export async function exportGame(): Promise<void> {
  const state = await settleBeginning();
  if (state === "nothing") toast("There is nothing to export yet. Make a dialogue script or a scene.");
  if (state !== "ready") return;
  toast("Exporting. The first time may take a minute.");
  const { name, files, warnings } = await request("export", {});
  download("export.zip", name);
  toast(`Exported ${name}, with ${count(files, "file")}.`);
  const list = warnings.map((w) => (w.file ? `${whereIs(w)}: ${explain(w)}` : explain(w)));
  if (list.length > 0) await ask({ title: "The export has warnings", list, answers: [] });
}
