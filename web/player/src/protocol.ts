// What the player and its session say to each other. The shapes are described in internal/protocol/screen.go.
import type { News, SceneHeader } from "./protocol.gen";

export type * from "./protocol.gen";
export type { Scalar as OptionValue, ShownLine as Line, ShownOption as Option } from "./protocol.gen";

/** How the player reaches its session. It sends one request at a time, and waits for the reply. */
export interface Connection {
  /** Gives a request to `Screen.Handle`, and returns the bytes that it answered with. */
  send(request: string): Uint8Array | Promise<Uint8Array>;
  /** Returns the address of a file, given its path from the project root. */
  assetUrl(path: string): string;
}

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
