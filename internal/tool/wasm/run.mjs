// Runs a WASI command in the folder that Node is started in. Its arguments are the module's file, and then the command's own.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const args = process.argv.slice(1);
const wasi = new WASI({ version: "preview1", args, preopens: { "/": "." }, returnOnExit: true });
const bench = { cpu: () => 1000 * (process.cpuUsage().user + process.cpuUsage().system) };
const imports = { ...wasi.getImportObject(), bench };
imports.wasi_snapshot_preview1.fd_fdstat_set_flags = () => 0; // Go would make its output non-blocking, and a full pipe then fail
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), imports);
process.exitCode = wasi.start(instance);
