import { Channel } from "./channel.js";
import { reasonOf, WeftError } from "./error.js";
import { base64, type Files, type Folder, fileList, isFolder } from "./folder.js";
import { Port, type TextReader } from "./port.js";
import type { Answer, Call, Event, Reply, Value, Verb } from "./protocol.gen.js";
import { Game, Project, protocolVersion } from "./protocol.gen.js";
import type { ActionOptions, Args, HeldCall, Ports, Results, Returned, Saver, VerbCall } from "./verbs.js";
import { portList } from "./verbs.js";

type Run = (args: never, call: never) => unknown;

/** One instance of the engine, with the game's own verbs. Declare those before loading a project. */
export class Engine {
  readonly #channel: Channel;
  readonly #verbs = new Map<string, { run?: Run; undo?: Run; declared: Verb }>();
  readonly #held = new Map<number, { hurry: AbortController; cancel: AbortController }>();
  /** What verbs have left for later, by the number that each answered with. */
  readonly #left = new Map<number, (() => void)[]>();
  #lastLeft = 0;
  #saver?: Saver;
  #folder?: Folder;

  /** `createEngine` makes the instance, and calls this. */
  constructor(instance: WebAssembly.Instance, textReader?: TextReader) {
    this.#channel = new Channel(new Port(instance, textReader), {
      answer: (question) => this.#answer(question),
      notice: (event) => this.#notice(event),
    });
    this.send({ op: "engine.hello", version: protocolVersion });
  }

  /** Reads a project. A script with a mistake does not fail the load: see `Project.problems`. */
  load(source: Files | Folder): Project {
    const outer = this.#folder;
    try {
      this.#folder = isFolder(source) ? source : undefined;
      const files = isFolder(source) ? undefined : fileList(source);
      return new Project(this.#channel, this.send({ op: "engine.load", files }) as number);
    } finally {
      this.#folder = outer;
    }
  }

  /** Declares a function for expressions, which is also a node with no exec pins. */
  query<P extends Ports, R extends Results>(
    name: string,
    params: P,
    results: R,
    run: (args: Args<P>, call: VerbCall) => Returned<R>,
  ): void {
    this.#declare({ name, query: true }, params, run, { results });
  }

  /**
   * Declares a command for dialogue, which is also a node and a leaf of state machines and trees.
   * With no function, it comes as a `command` event.
   */
  action<P extends Ports>(
    name: string,
    params: P,
    run?: (args: Args<P>, call: VerbCall) => unknown,
    options: ActionOptions<P> = {},
  ): void {
    this.#declare({ name }, params, run, options);
  }

  /**
   * Declares an action that its story waits at until the promise settles. A rejection stops the story.
   * With no function, it comes as a `command` event, whose `hold` is for `Game.finish`.
   */
  heldAction<P extends Ports>(
    name: string,
    params: P,
    run?: (args: Args<P>, call: HeldCall) => Promise<unknown>,
    options: ActionOptions<P> = {},
  ): void {
    this.#declare({ name, holds: true }, params, run, options);
  }

  /** Registers the contents of an .esgraph file under a name that agents and graph calls can use. */
  graph(name: string, esgraph: string): void {
    this.send({ op: "engine.graph", name, esgraph });
  }

  /** Keeps the host's own data in the saves of the games that are made after this. */
  setSaver(saver: Saver): void {
    this.#saver = saver;
    this.send({ op: "engine.declareSaver" });
  }

  /** Sends any request of the protocol, and returns its result. */
  send(request: object): unknown {
    return this.#channel.send(request);
  }

  #declare<P extends Ports>(verb: Verb, params: P, run: Run | undefined, options: ActionOptions<P>): void {
    const { reversible, optional, undo, results } = options;
    const ports = { params: portList(params), results: portList(results) };
    const declared = { ...verb, ...ports, reversible, optional, undoes: Boolean(undo), asEvent: !run };
    this.send({ op: "engine.declare", verb: declared });
    this.#verbs.set(verb.name, { run, undo, declared });
  }

  #answer({ call, list, read = "" }: Reply): Answer {
    if (call) return this.#call(call);
    const folder = this.#folder as Folder; // the engine asks only while it loads one
    return list ? { names: folder.list(list) } : { bytes: base64(folder.read(read)) };
  }

  #call(asked: Call): Answer {
    const game = new Game(this.#channel, asked.game);
    if (asked.purpose === "save") return { value: this.#saver?.save(game) };
    if (asked.purpose === "load") {
      this.#saver?.load(game, asked.args);
      return {};
    }
    if (asked.purpose === "later") {
      const number = asked.later ?? 0;
      const left = this.#left.get(number) ?? [];
      this.#left.delete(number);
      for (const run of left) run();
      return {};
    }
    const left: (() => void)[] = [];
    let hasReturned = false; // a held action goes on after that, when no script is running
    const later = (run: () => void) => {
      if (hasReturned) run();
      else left.push(run);
    };
    const story = asked.story ? game.story(asked.story) : undefined;
    const answer = this.#runVerb(asked, { game, story, entity: asked.entity, seconds: asked.seconds, later });
    hasReturned = true;
    if (left.length > 0) {
      answer.later = ++this.#lastLeft;
      this.#left.set(answer.later, left);
    }
    return answer;
  }

  #runVerb({ purpose, verb: name, args, hold, again }: Call, call: VerbCall): Answer {
    const { run, undo, declared } = this.#verbs.get(name) ?? {};
    if (purpose === "undo") {
      undo?.(args as never, call as never);
      return {};
    }
    if (!run || !declared) throw new Error("the host has no function for it");
    if (declared.holds) {
      this.#hold(hold, call.game, (signals) => run(args as never, { ...call, ...signals, again } as never));
      return {};
    }
    const value = run(args as never, call as never);
    if (value instanceof Promise && declared.results?.length) {
      throw new Error("it returned a promise, which only a held action may");
    }
    return { value: declared.results?.length ? (value as Value) : undefined, status: call.status };
  }

  /** Begins a held action, and ends it when its promise settles. */
  #hold(hold: number, game: Game, begin: (signals: Pick<HeldCall, "hurried" | "cancelled">) => unknown): void {
    const hurry = new AbortController();
    const cancel = new AbortController();
    const work = Promise.resolve(begin({ hurried: hurry.signal, cancelled: cancel.signal }));
    if (hold === 0) return; // a graph called it, and does not wait
    this.#held.set(hold, { hurry, cancel });
    work
      .then((result) => game.finish(hold, result as Value))
      .catch((thrown) => game.fail(hold, reasonOf(thrown)))
      .catch((thrown) => {
        const isOver = thrown instanceof WeftError && (thrown.code === "not_held" || thrown.code === "stale_handle");
        if (!isOver) throw thrown;
      })
      .finally(() => this.#held.delete(hold));
  }

  #notice(event: Event): void {
    if (event.kind === "hurry") this.#held.get(event.hold)?.hurry.abort();
    if (event.kind === "cancel") {
      this.#held.get(event.hold)?.cancel.abort();
      this.#held.delete(event.hold);
    }
  }
}
