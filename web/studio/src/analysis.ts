// What the server says of the project as it is being edited, and the requests that change its files.
import type { JsonObject } from "./json";
import type { DiskFile, Edit, Place, Port, Problem } from "./protocol";

/** What the text in a parameter or a field names. */
export type Meaning =
  | "key"
  | "property"
  | "picture"
  | "sound"
  | "scene"
  | "prefab"
  | "graph"
  | "machine"
  | "tree"
  | "target"
  | "global"
  | "entity"
  | "trigger";

export interface Verb {
  name: string;
  title: string;
  doc: string;
  params: Port[];
  outputs: Port[];
  pure: boolean;
  /** State machines and trees can test it. */
  condition: boolean;
}

/** A type of node in a behaviour tree. */
export interface TreeKind {
  name: string;
  doc: string;
  /** How many children count; -1 for all. */
  children: number;
  /** The key of its number, or "". */
  amount: string;
}

/** A place in the world as the screen has it: y is down, and the angle is clockwise in radians. */
export interface Pose {
  x: number;
  y: number;
  angle: number;
  scaleX: number;
  scaleY: number;
}

/** An entity that a scene or prefab spawns. */
export interface Spawned {
  /** The id of the file's entity that it is, or that it is part of. */
  owner: string;
  /** For part of an instance, the id by which an override names it, and its components. */
  part: string;
  components: JsonObject | null;
  /** No other entity of its owner is above it. */
  top: boolean;
  name: string;
  pose: Pose;
  /** That of its parent. */
  frame: Pose;
}

/** A sprite or a text, as the player draws it. */
export interface Figure extends Pose {
  /** A position in the plan's entities. */
  entity: number;
  width: number;
  height: number;
  /** From the top left, 0 to 1. */
  pivotX: number;
  pivotY: number;
  rgb: number;
  alpha: number;
  picture: string;
  text: string;
}

export interface Plan {
  entities: Spawned[];
  /** Back to front. */
  figures: Figure[];
  /** What the camera sees. */
  view: { x: number; y: number; width: number; height: number };
}

/** The part of an analysis that is for fields, scenes, state machines and trees. */
export interface Catalog {
  verbs: Verb[];
  guards: string[];
  treeKinds: TreeKind[];
  /** By a verb and its parameter, or a component and its field, with a space between. */
  meanings: Record<string, Meaning>;
  names: Partial<Record<Meaning, string[]>>;
  /** What each key of weft.json is for. */
  settings: Record<string, string>;
  /** Of the open scenes and prefabs. */
  plans: Record<string, Plan>;
}

/** A setting that the project needs before it can be played. */
export interface OpenChoice {
  key: string;
  label: string;
  /** The first is the likeliest. "" is none. */
  options: string[];
}

export interface Move {
  from: string;
  to: string;
}

/** A change to several files. Its paths are as they are before it. */
export interface Wish {
  edits?: Edit[];
  uploads?: { path: string; data: string }[];
  copies?: Move[];
  moves?: Move[];
  deletes?: string[];
}

export interface Outcome {
  change: number;
  /** A path is "" for a file that is new, or deleted. */
  moves: Move[];
  rewritten: string[];
  /** If there are any, nothing was done, because these files have been edited since. */
  edited: string[];
}

/** Something that has a name. */
export interface Named {
  kind: "file" | "label" | "global" | "local" | "character" | "input" | "output";
  /** The file that it belongs to, if it belongs to one. */
  file: string;
  function?: string;
  name: string;
}

export interface Renaming {
  files: DiskFile[];
  moves: Move[];
  /** What could not be changed, and should be looked at. */
  doubts: Problem[];
}

type None = Record<string, never>;

export interface FileRequests {
  change: [{ wish: Wish }, Outcome];
  swap: [{ change: number; force: boolean }, Outcome];
  shelve: [Edit, string];
  rename: [{ named: Named; to: string; record: boolean }, Renaming];
  named: [{ path: string; line: number; column: number }, Named];
  uses: [{ named: Named }, Place[]];
  beginning: [None, { choices: OpenChoice[]; playable: boolean }];
  export: [None, { name: string; files: number; warnings: Problem[] }];
}
