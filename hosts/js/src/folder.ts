import type { File } from "./protocol.gen.js";

/** A project's files by path. For a picture or a sound, an empty string will do. */
export type Files = Record<string, string | Uint8Array>;

/** A project that is read as the engine needs it. */
export interface Folder {
  /** Returns the names in a folder, with a slash after those of folders. The project's root is ".". */
  list(path: string): string[];
  read(path: string): Uint8Array;
}

export function isFolder(source: Files | Folder): source is Folder {
  return typeof source.list === "function";
}

export function fileList(files: Files): File[] {
  return Object.entries(files).map(([path, data]) =>
    typeof data === "string" ? { path, text: data } : { path, bytes: base64(data) },
  );
}

export function base64(bytes: Uint8Array): string {
  const piece = 8192; // arguments, which take room on the stack
  let binary = "";
  for (let at = 0; at < bytes.length; at += piece) binary += String.fromCharCode(...bytes.subarray(at, at + piece));
  return btoa(binary);
}
