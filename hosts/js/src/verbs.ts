import type { Entity, Game, Port, PortType, Status, Story, Value } from "./protocol.gen.js";

/** The parameters or results of a verb, in order, such as `{ item: "string", count: "number" }`. */
export type Ports = Record<string, PortType>;

export interface PortValues {
  any: Value;
  bool: boolean;
  number: number;
  string: string;
  entity: Entity;
}

export type Args<P extends Ports> = { [Name in keyof P]: PortValues[P[Name]] };

/** One result, or several by name. */
export type Results = PortType | Ports;
export type Returned<R extends Results> = R extends PortType ? PortValues[R] : R extends Ports ? Args<R> : never;

/** What a verb knows of the script that runs it. */
export interface VerbCall {
  game: Game;
  /** The story that runs the verb, if one does. */
  story?: Story;
  /** The entity that the script runs as, or 0. */
  entity: Entity;
  /** The length of the tick. */
  seconds: number;
  /** Set this to tell a behaviour tree how the action turned out. */
  status?: Status;
  /** Runs a function as soon as no script is running, which is when the game can be saved, loaded or rolled back. */
  later(run: () => void): void;
}

export interface HeldCall extends VerbCall {
  /** The action began before a save, which has now been loaded. */
  again: boolean;
  /** Fires when the player skips: finish soon. */
  hurried: AbortSignal;
  /** Fires when the story no longer waits for the action. */
  cancelled: AbortSignal;
}

export interface ActionOptions<P extends Ports> {
  /** A story may be rolled back past the action, and run it again. */
  reversible?: boolean;
  /** Undoes the action when a story is rolled back past it. */
  undo?: (args: Args<P>, call: VerbCall) => void;
  /** How many of the last parameters a command may leave out. */
  optional?: number;
  /** What the action returns. */
  results?: Results;
}

/** Keeps data of the host's own in saves and snapshots. */
export interface Saver {
  save(game: Game): Value;
  /** The data is null if the save has none. If this throws, the game is put back as it was. */
  load(game: Game, data: Value): void;
}

export function portList(ports: Results = {}): Port[] {
  const named = typeof ports === "string" ? { result: ports } : ports;
  return Object.entries(named).map(([name, type]) => ({ name, type }));
}
