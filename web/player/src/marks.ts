import { type Link, Refusal } from "./link";
import { isRecord, type Store } from "./store";

export const marksKey = "read";

/** What outlasts every playthrough: read marks and lasting variables. Tabs add to them, and none takes away. */
export class Marks {
  /** What was stored when this tab last looked. The session has all of it. */
  private seen?: string;

  constructor(
    private readonly store: Store,
    private readonly link: Link,
  ) {}

  /** Gives the session what earlier visits and other tabs have stored. */
  async take(): Promise<void> {
    const stored = this.store.read(marksKey);
    if (!isRecord(stored) || typeof stored.data !== "string" || stored.data === this.seen) return;
    try {
      await this.link.send({ op: "addMarks", data: stored.data });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      console.warn(error.message);
      this.store.write(`${marksKey}:unreadable`, stored); // they are about to be replaced
    }
    this.seen = stored.data;
  }

  /** Returns the session's, joined with what is stored. */
  async merged(): Promise<string> {
    await this.take();
    return this.link.send({ op: "marks" });
  }

  async write(): Promise<void> {
    const data = await this.merged();
    if (data === this.seen) return;
    this.store.write(marksKey, { version: 1, data });
    this.seen = data;
  }
}
