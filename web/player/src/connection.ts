/** How the player reaches its session. It sends one request at a time, and waits for the reply. */
export interface Connection {
  /** Gives the session a request, and returns the bytes that it answered with. */
  send(request: string): Uint8Array | Promise<Uint8Array>;
  /** Returns the address of a file, given its path from the project root. It may fetch the file first, and fail. */
  assetUrl(path: string): string | Promise<string>;
  /** Gives the session a language that it has only listed so far. It comes before each change of language. */
  fetchLanguage?(code: string): Promise<void>;
}
