// What the player and a session (internal/tool/view) say to each other.

/** How the player reaches its session. It sends one request at a time, and waits for the reply. */
export interface Connection {
  /** Gives a request to `Session.Handle`, and returns the bytes that it answered with. */
  send(request: string): Uint8Array | Promise<Uint8Array>;
  /** Returns the address of a file, given its path from the project root. */
  assetUrl(path: string): string;
}

export type SkipMode = "off" | "read" | "all";

/** `turn` is the view's. An answer to a wait that is over by the time it arrives is ignored. */
export type Request =
  | { op: "hello" | "back" | "clipEnded" | "backlog" | "save" | "marks" }
  | { op: "start"; seed: number }
  | { op: "update"; seconds: number }
  | { op: "advance"; turn: number }
  | { op: "pick"; turn: number; index: number }
  | { op: "option"; turn: number; index: number; value: OptionValue }
  | { op: "answer"; turn: number; text: string }
  | { op: "pace"; textSpeed: number; autoDelay: number }
  | { op: "skip"; mode: SkipMode }
  | { op: "language"; code: string }
  | { op: "load" | "inspect" | "addMarks"; data: string }
  | { op: "key"; code: string; down: boolean }
  | { op: "pointer"; x: number; y: number; click: boolean };

/** The requests that have a result. */
export interface Results {
  backlog: Line[];
  save: string;
  marks: string;
  inspect: View;
}

export interface Reply {
  /** Why the request failed. */
  error?: string;
  result?: unknown;
  /** Given when it has changed. */
  view?: View;
  /** Files that the story may need soon. */
  ahead?: string[];
  cues: Cue[];
  problems: { error: boolean; message: string }[];
  /** Nothing will happen until the player acts. */
  idle: boolean;
  /** How much of the line is typed, in UTF-16 units. */
  typed?: number;
  /** Seconds until a timer runs out. */
  timeLeft?: number;
  /** Given when the world has ticked. */
  scene?: Scene;
}

export interface View {
  title: string;
  languages: string[];
  language: string;
  /** The keys that graphs name. */
  keys: string[];
  /** The title screen's picture and music; empty if the project has none. */
  cover: string;
  theme: string;
  turn: number;
  /** The game has begun and is not over; a story is running; there are entities. */
  running: boolean;
  telling: boolean;
  world: boolean;
  failed: boolean;
  skip: SkipMode;
  stage: Stage;
  line?: Line;
  options: Option[];
  input?: { prompt: string; default: string };
  canGoBack?: boolean;
}

/** A name that a script used. `file` is empty if the project has no such file. */
export interface Asset {
  name: string;
  file: string;
}

export interface Actor extends Asset {
  id: string;
  at: string;
}

export interface Sound extends Asset {
  volume: number;
  loop: boolean;
}

export interface Stage {
  background?: Asset;
  cast: Actor[];
  music?: Sound;
  audio?: Sound;
  choiceStyle: string;
  dark: boolean;
}

export interface Run {
  text: string;
  bold?: boolean;
  italic?: boolean;
  color?: string;
  ruby?: string;
}

export interface Line {
  speaker: string;
  character: string;
  color?: string;
  runs: Run[];
  title: string;
  blocks: string[];
  portrait?: Asset;
  picked: boolean;
}

export type OptionValue = string | number | boolean;

export interface Option {
  runs: Run[];
  enabled: boolean;
  input?: string;
  value?: OptionValue;
  choices?: string[];
}

/** Something that happens once. `cut` says that the view does not follow from the last one. */
export type Cue =
  | { kind: "cut" | "hush" }
  | { kind: "line"; again: boolean }
  | { kind: "bg" | "char"; id: string; transition: string; seconds: number | null }
  | { kind: "music"; seconds: number | null }
  | { kind: "effect"; name: string; seconds: number | null }
  | ({ kind: "sfx" | "voice" | "audio"; volume: number | null } & Asset);

export interface Scene {
  /** The camera's frame. Shapes and the pointer are in its units, from its top left. */
  width: number;
  height: number;
  items: (Asset & { text: string })[];
  /** Back to front: x, y, angle, scale x and y, width, height, pivot x and y, rgb, alpha, and an item or -1. */
  shapes: Float32Array;
}

export const shapeSize = 12;

const decoder = new TextDecoder();

export function decodeReply(bytes: Uint8Array): Reply {
  const end = bytes.indexOf(0);
  const reply: Reply = JSON.parse(decoder.decode(end < 0 ? bytes : bytes.subarray(0, end)));
  if (reply.scene) reply.scene.shapes = new Float32Array(new Uint8Array(bytes.subarray(end + 1)).buffer);
  return reply;
}
