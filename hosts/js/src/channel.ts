import { reasonOf, WeftError } from "./error.js";
import type { Port } from "./port.js";
import type { Answer, Event, Link, Reply } from "./protocol.gen.js";

const quickNext = 2;
/** See internal/host/compact.go. */
const quickNextCompact = 100;

type Parsed = Reply & { result?: unknown };

export interface Listener {
  /** Answers a question of the engine's. If it throws, that is the answer. */
  answer(question: Reply): Answer;
  /** Sees each event that is not a plain line, before the host does. */
  notice(event: Event): void;
}

/** Sends requests through a port, answers the engine's questions on the way, and turns errors into exceptions. */
export class Channel implements Link {
  #stopped?: WeftError;

  constructor(
    private readonly port: Port,
    private readonly listener: Listener,
  ) {}

  send(request: object): unknown {
    return this.#finish(this.#exchange(JSON.stringify(request)));
  }

  quick(op: number, a: number, b: number, c: number): unknown {
    if (this.#stopped) throw this.#stopped;
    if (!Number.isFinite(a + b + c)) throw new WeftError("a number was expected", "bad_request");
    let reply: number;
    try {
      reply = this.port.quick(op === quickNext ? quickNextCompact : op, a, b, c);
    } catch (cause) {
      throw this.#stop(cause);
    }
    if (reply === 0) return undefined;
    const result = this.#finish(parse(this.port.text(reply)));
    if (op === quickNext && result) this.listener.notice(result as Event);
    return result;
  }

  own(link: Link, id: number): number {
    if (link !== this) throw new WeftError("the handle is not of this engine", "stale_handle");
    return id;
  }

  #exchange(request: string): Parsed {
    if (this.#stopped) throw this.#stopped;
    try {
      const reply = this.port.send(request);
      return reply === 0 ? {} : parse(this.port.text(reply));
    } catch (cause) {
      throw this.#stop(cause);
    }
  }

  #finish(first: Parsed): unknown {
    let reply = first;
    while (reply.result === undefined && (reply.call || reply.list || reply.read)) {
      reply = this.#exchange(this.#answer(reply));
    }
    if (reply.error) throw new WeftError(reply.error, reply.code ?? "", reply.problems);
    return reply.result;
  }

  #answer(question: Reply): string {
    try {
      return JSON.stringify({ op: "engine.return", answer: this.listener.answer(question) });
    } catch (thrown) {
      return JSON.stringify({ op: "engine.return", answer: { error: reasonOf(thrown) } });
    }
  }

  /** An exception that passes through the engine, as when memory runs out, leaves it in no state to go on. */
  #stop(cause: unknown): WeftError {
    this.#stopped = new WeftError(`the engine has stopped: ${reasonOf(cause)}`, "engine_stopped");
    return this.#stopped;
  }
}

function parse(reply: string): Parsed {
  return reply.charCodeAt(0) === 0 ? { result: compactLine(reply) } : JSON.parse(reply);
}

function compactLine(fields: string): Event {
  const script = fields.indexOf("\0", 1) + 1;
  const node = fields.indexOf("\0", script) + 1;
  const speaker = fields.indexOf("\0", node) + 1;
  const character = fields.indexOf("\0", speaker) + 1;
  const text = fields.indexOf("\0", character) + 1;
  const line: Event = {
    kind: "line",
    story: Number(fields.slice(1, script - 1)),
    script: fields.slice(script, node - 1),
    node: fields.slice(node, speaker - 1),
    speaker: fields.slice(speaker, character - 1),
    text: fields.slice(text),
  };
  if (text - character > 1) line.character = fields.slice(character, text - 1);
  return line;
}
