// What the engine last said of the project.
import { create } from "zustand";
import { own } from "./json";
import type { Analysis, Problem } from "./protocol";
import { listen } from "./socket";

export const useProject = create<Analysis & { connected?: boolean; loaded: boolean }>(() => ({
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
  words: { scripts: [], keywords: [], commands: [], functions: [], globals: [], speakers: [] },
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

export const isDialogueText = (path: string) => /\.txt$/i.test(path);

/** Returns the file that an asset reference names. */
export const pathOf = (ref: string) => own(useProject.getState().paths, ref) ?? ref;

export const explain = (p: Problem) => (p.mend ? `${p.message} (${p.mend})` : p.message);
