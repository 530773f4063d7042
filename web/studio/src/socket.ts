import type { News, Requests } from "./protocol";

const retryMilliseconds = 1000;
const maxRequest = 64 << 20;

export class Disconnected extends Error {
  override message = "the studio is not connected";
}

// The server keeps this tab's drafts under its name. A reload inherits that, but a duplicate, which gets a copy of the storage, must not.
const tab = sessionStorage.getItem("tab") ?? crypto.randomUUID();
sessionStorage.removeItem("tab");
addEventListener("pagehide", () => sessionStorage.setItem("tab", tab));

let socket: WebSocket | undefined;
let lastId = 0;
const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
const news = new EventTarget();

export function listen<E extends keyof News>(event: E, hear: (what: News[E]) => void): void {
  news.addEventListener(event, (e) => hear((e as CustomEvent<News[E]>).detail));
}

function tell(event: keyof News, detail: unknown) {
  news.dispatchEvent(new CustomEvent(event, { detail }));
}

export function request<Op extends keyof Requests>(op: Op, fields: Requests[Op][0]): Promise<Requests[Op][1]> {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) throw new Disconnected();
    const message = JSON.stringify({ ...fields, op, id: ++lastId });
    if (message.length > maxRequest / 3 && new Blob([message]).size > maxRequest) {
      throw new Error("the file is too large for the studio");
    }
    waiting.set(lastId, { resolve: resolve as (result: unknown) => void, reject });
    socket.send(message);
  });
}

function settle(id: number, result: unknown, error?: string) {
  if (error) waiting.get(id)?.reject(new Error(error));
  else waiting.get(id)?.resolve(result);
  waiting.delete(id);
}

function receive({ data }: MessageEvent<string | ArrayBuffer>) {
  if (typeof data !== "string") return settle(new DataView(data).getUint32(0, true), new Uint8Array(data, 4));
  const message: { id: number; event?: keyof News; result: unknown; error?: string } = JSON.parse(data);
  if (message.event) tell(message.event, message.result);
  else settle(message.id, message.result, message.error);
}

/** Connects, and again whenever the connection drops. */
export function connect(): void {
  socket = new WebSocket(new URL(`socket?tab=${tab}`, location.href).href.replace(/^http/, "ws"));
  socket.binaryType = "arraybuffer";
  socket.onmessage = receive;
  socket.onopen = () => tell("connected", true);
  socket.onclose = () => {
    for (const { reject } of waiting.values()) reject(new Disconnected());
    waiting.clear();
    tell("connected", false);
    setTimeout(connect, retryMilliseconds);
  };
}
