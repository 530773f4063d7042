// What the page and internal/tool/studio say to each other.
import type { FileRequests, Move } from "./analysis";
import type { JsonObject } from "./json";

export type DataType = "number" | "bool" | "string" | "entity" | "any";

export interface Port {
  name: string;
  type: DataType;
}

/** How a node is drawn. One that the engine cannot use has no class. */
export interface Shape {
  class: "entry" | "exec" | "pure" | "";
  in: Port[];
  out: Port[];
  exec: string[];
  title: string;
  name: string;
  group: string;
  doc: string;
  settings: Port[];
  /** What a called graph's inputs are when they have no wire and no literal. */
  defaults: JsonObject;
  anyOutput: boolean;
}

export interface Offer {
  node: JsonObject;
  shape: Shape;
}

export interface Drawing {
  shapes: Shape[];
  nodes: Record<string, number>;
  menu: Offer[];
}

export interface Place {
  file: string;
  node?: string;
  line?: number;
}

export interface Problem extends Partial<Place> {
  severity: "error" | "warning";
  code: string;
  message: string;
  mend?: string;
  column?: number;
  length?: number;
}

export interface Analysis {
  title: string;
  files: string[];
  problems: Problem[];
  feeds: Partial<Record<DataType, DataType[]>>;
  components: JsonObject;
  graphs: string[];
  scenes: string[];
  prefabs: string[];
  paths: Record<string, string>;
  drawings: Record<string, Drawing>;
  /** The files that a story can be played from. */
  scripts: string[];
}

export interface DiskFile {
  path: string;
  text: string;
  /** A digest of the bytes on disk, or "" if there is no such file. */
  rev: string;
}

export interface Edit extends DiskFile {
  origin: string;
  value: boolean;
}

export interface LogEntry extends Place {
  kind: string;
  text: string;
  entity: string;
  tick: number;
}

export interface Report {
  status: "off" | "running" | "paused" | "stopped";
  run: number;
  stops: number;
  debug: boolean;
  tick: number;
  moments: number;
  moment: number;
  /** The moments of lines and menus. */
  landmarks: number[];
  watched: number;
  living: number;
  entities: { id: number; name: string; graph: string; halted: boolean }[];
  stack: Place[];
  scopes: { id: string; title: string; variables: { name: string; text: string; fixed: boolean }[] }[];
  active: { file: string; from: string; node: string; status?: string }[];
  log: LogEntry[];
  halt: LogEntry | null;
  /** Why the game does not run the files as they are saved. */
  behind: LogEntry | null;
}

export type Step = "" | "into" | "over" | "out";

export interface Passage extends Partial<Place> {
  id: number;
  script: string;
  text: string;
  label?: string;
  start?: boolean;
  leaves?: boolean;
  lines: number;
  options: number;
  /** Of its lines and options, by a search. */
  shown: number;
  ending?: boolean;
  problems?: number;
}

export interface Link {
  from: number;
  /** -1 for an option that leaves the script or ends the story. */
  to: number;
  kind: "next" | "option" | "call" | "timer";
  text?: string;
  missed?: boolean;
}

/** What a search of the routes found. */
export interface Coverage {
  /** Why it is not complete. */
  why: string[];
  problems: Problem[];
  missed: (Partial<Place> & { text: string; why: string })[];
  missedInAll: number;
  endings: (Partial<Place> & { text: string })[];
}

export interface StoryMap {
  passages: Passage[];
  links: Link[];
  /** The script that the story starts in. */
  start: string;
  /** What a search found, and its word for what it did not reach; both "" if there was none. */
  summary: string;
  missed: string;
  coverage: Coverage | null;
}

type None = Record<string, never>;

/** Each request's fields, and its result. */
export interface Requests extends FileRequests {
  drafts: [None, DiskFile[]];
  open: [{ path: string }, DiskFile];
  edit: [Edit, null];
  save: [Edit, { rev: string; conflict: boolean }];
  revert: [{ path: string }, null];
  close: [{ path: string }, null];
  language: [{ text: string }, null];
  map: [None, StoryMap];
  coverage: [None, StoryMap];
  start: [{ launch: Place & { debug: boolean; seed: number } }, null];
  player: [{ text: string }, Uint8Array];
  stop: [None, null];
  pause: [None, null];
  resume: [{ step: Step }, null];
  tick: [None, null];
  seek: [{ moment: number }, null];
  watch: [{ entity: number }, null];
  breakpoints: [{ places: Place[] }, null];
  set: [{ scope: string; name: string; text: string }, null];
}

/** What the server says unasked. The page adds `connected` itself. */
export interface News {
  analysis: Analysis;
  changed: string[];
  /** The files to which another browser tab has given other paths. */
  moved: Move[];
  debug: Report;
  /** A message of the language server. */
  language: string;
  connected: boolean;
}

/** Where the server has a picture, sound or style sheet of the project. */
export const assetUrl = (path: string) => `project/${path.split("/").map(encodeURIComponent).join("/")}`;
