// What the engine last said of the project.
import { create } from "zustand";
import type { Catalog } from "./analysis";
import { own } from "./json";
import type { Analysis, Problem } from "./protocol";
import { listen } from "./socket";

export const useProject = create<Analysis & Catalog & { connected?: boolean; loaded: boolean }>(() => ({
  loaded: false,
  title: "",
  files: [],
  problems: [],
  feeds: {},
  components: {},
  graphs: [],
  scenes: [],
  prefabs: [],
  paths: {},
  drawings: {},
  verbs: [],
  guards: [],
  treeKinds: [],
  meanings: {},
  names: {},
  settings: {},
  plans: {},
  scripts: [],
}));

/** Parts that have not changed stay the same objects, so that what draws them rests. */
function keepUnchanged(next: Analysis): Partial<Analysis> {
  const now = useProject.getState();
  const keys = Object.keys(next) as (keyof Analysis)[];
  return Object.fromEntries(
    keys.filter((key) => JSON.stringify(next[key]) !== JSON.stringify(now[key])).map((key) => [key, next[key]]),
  );
}

listen("analysis", (analysis) => useProject.setState({ ...keepUnchanged(analysis), loaded: true }));
listen("connected", (connected) => useProject.setState({ connected }));

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const stem = (path: string) => baseName(path).replace(/\.[^.]*$/, "");

/** With its final slash, or "" at the root. */
export const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

export const extensionOf = (path: string) => baseName(path).slice(stem(path).length);

export const settingsFile = "weft.json";

export const isPicture = (path: string) => /\.(svg|png|webp|avif|jpe?g|gif)$/i.test(path);

export const isVideo = (path: string) => /\.(mp4|webm)$/i.test(path);

export const isMedia = (path: string) =>
  isPicture(path) || isVideo(path) || /\.(ogg|opus|mp3|m4a|wav|flac)$/i.test(path);

export const isDialogueText = (path: string) => /\.txt$/i.test(path);

/** Returns the file that an asset reference names. */
export const pathOf = (ref: string) => own(useProject.getState().paths, ref) ?? ref;

const twins = new WeakMap<string[], Map<string, number>>();

/** A file's name without its extension. It has its folders too if another file of its kind has that name. */
export function shortName(ref: string): string {
  const { files } = useProject.getState();
  const counts = twins.get(files) ?? new Map<string, number>();
  if (!twins.has(files)) for (const name of files.map(baseName)) counts.set(name, (counts.get(name) ?? 0) + 1);
  twins.set(files, counts);
  const path = pathOf(ref);
  return ((counts.get(baseName(path)) ?? 0) > 1 ? folderOf(path) : "") + stem(path);
}

export const explain = (p: Problem) => (p.mend ? `${p.message} (${p.mend})` : p.message);
