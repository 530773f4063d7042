// What the player and its session say to each other. The shapes are described in internal/protocol/screen.go.
import type { Cue, News, SceneHeader } from "./protocol.gen";

export type * from "./protocol.gen";
export type { Scalar as OptionValue, ShownLine as Line, ShownOption as Option } from "./protocol.gen";

export interface Reply extends News {
  /** Why the request failed. */
  error?: string;
  result?: unknown;
  scene?: Scene;
}

export interface Scene extends SceneHeader {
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

/** Returns the last cue of these kinds for which `matches` holds. */
export function lastCue<Kind extends Cue["kind"]>(
  cues: Cue[],
  kinds: Kind[],
  matches: (cue: Cue & { kind: Kind }) => boolean = () => true,
): (Cue & { kind: Kind }) | undefined {
  return cues.filter((cue): cue is Cue & { kind: Kind } => kinds.includes(cue.kind as Kind)).findLast(matches);
}
