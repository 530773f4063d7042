import type { Connection } from "./connection";
import { decodeReply, type Reply, type Request, type Results } from "./protocol";

/** A request that the session turned down. Its message is for the player. */
export class Refusal extends Error {}

/** Sends requests one at a time, in order, and hands on every reply. */
export class Link {
  private last: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(
    private readonly connection: Connection,
    private readonly receive: (reply: Reply) => void,
  ) {}

  send<R extends Request>(request: R): Promise<R["op"] extends keyof Results ? Results[R["op"]] : undefined>;
  send(request: Request): Promise<unknown> {
    const result = this.last.then(() => this.exchange(request));
    this.last = result.catch(() => {});
    return result;
  }

  close(): void {
    this.closed = true;
  }

  private async exchange(request: Request): Promise<unknown> {
    if (this.closed) throw new Error("The player is closed.");
    const reply = decodeReply(await this.connection.send(JSON.stringify(request)));
    if (!this.closed) this.receive(reply);
    if (reply.error) throw new Refusal(reply.error);
    return reply.result;
  }
}
