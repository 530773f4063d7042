/** The most time that one update passes, so that a stall does not run out a timer or throw a scene forward. */
const longestStep = 0.1;
/** Milliseconds between updates while nothing moves. Whoever owns the game may still change it. */
const idlePause = 250;

/** Supplies time: every frame while something moves, and seldom while the story only waits for the player. */
export class Clock {
  private frame?: number;
  private timer?: number;
  private last?: number;
  private busy = false;
  private idle = true;
  private stopped = false;

  constructor(private readonly step: (seconds: number) => Promise<unknown>) {}

  setIdle(idle: boolean): void {
    this.idle = idle;
    if (idle) this.last = undefined;
    this.schedule();
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
  }

  private schedule(): void {
    if (this.stopped || this.busy || this.frame !== undefined) return;
    clearTimeout(this.timer);
    if (this.idle) this.timer = window.setTimeout(() => this.tick(0), idlePause);
    else this.frame = requestAnimationFrame((now) => this.onFrame(now));
  }

  private onFrame(now: number): void {
    const seconds = Math.min((now - (this.last ?? now)) / 1000, longestStep);
    this.frame = undefined;
    this.last = now;
    this.tick(seconds);
  }

  private tick(seconds: number): void {
    this.busy = true;
    this.step(seconds)
      .catch(() => {
        this.idle = true; // the connection is down: try again, slowly
      })
      .then(() => {
        this.busy = false;
        this.schedule();
      });
  }
}
