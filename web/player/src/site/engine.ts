// An exported game's engine, on the loader and the port of the npm package. internal/tool/page is its other side.
import { Port } from "../../../../hosts/js/src/port";
import { compile, instantiate } from "../../../../hosts/js/src/wasi";
import type { SiteFiles } from "./files";
import { pageImports } from "./imports";

const ended = "Its engine has ended; the browser's console may say why.";

export class SiteEngine {
  private constructor(
    private readonly port: Port,
    private readonly stop: (error: Error) => void,
  ) {}

  /** `stop` is told if the engine ends, as when it runs out of memory. */
  static async start(files: SiteFiles, stop: (error: Error) => void): Promise<SiteEngine> {
    // It is compiled as it arrives, and run once it has been checked.
    let compiled: Promise<WebAssembly.Module> | undefined;
    await files.blob("weft.wasm", (response) => {
      compiled = compile(response);
      compiled.catch(() => {}); // a file that fails its check is fetched again
    });
    const instance = await instantiate((await compiled) as WebAssembly.Module, pageImports);
    const isServing = (instance.exports.weft_main as () => number)();
    if (!isServing) throw new Error("Its engine's main function did not call browser.Main.");
    return new SiteEngine(new Port(instance), stop);
  }

  /** Gives the engine a script. Once the game is open, it goes on with that script added. */
  supply(path: string, contents: Uint8Array): void {
    this.tell(`script\0${path}\0`, contents);
  }

  open(manifest: string): void {
    this.tell(`open\0${manifest}`);
  }

  /** Sends a request of the player's. Its reply is never empty, and must be read before the next request. */
  send(request: string): Uint8Array {
    return this.port.bytes(this.exchange(request));
  }

  private tell(request: string, bytes?: Uint8Array): void {
    const problem = this.exchange(request, bytes);
    if (problem) throw new Error(this.port.text(problem));
  }

  private exchange(request: string, bytes?: Uint8Array): number {
    try {
      return this.port.send(request, bytes);
    } catch (cause) {
      const error = new Error(ended, { cause });
      this.stop(error);
      throw error;
    }
  }
}
