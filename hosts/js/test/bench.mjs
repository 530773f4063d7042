// Times the novel through the package, for bench/. Usage: node bench.mjs FOLDER
import { readFileSync } from "node:fs";
import { createEngine, folder } from "weft-engine/node";

const engine = await createEngine();
engine.query("unused", {}, "number", () => 0); // a real game has verbs, which make each request a little dearer
const game = engine.load(folder(process.argv.at(-1))).newGame({ history: -1, backlog: -1 });
const picks = readFileSync(`${process.argv.at(-1)}/.picks`, "utf8")
  .split(",")
  .map(Number);
const story = game.start();
let lines = 0;
let characters = 0;

function toMenu() {
  for (let event = game.next(); event; event = game.next()) {
    if (event.kind !== "line") continue;
    lines++;
    characters += event.speaker.length + event.text.length;
    story.advance();
  }
}

/** Returns the least CPU time, in nanoseconds, for one of the units that work says it has done. */
function best(work) {
  const cpu = () => (process.cpuUsage().user + process.cpuUsage().system) * 1000;
  let least = Number.POSITIVE_INFINITY;
  for (let round = 0; round < 10; round++) {
    const start = cpu();
    const units = work(round);
    least = Math.min(least, (cpu() - start) / units);
  }
  return least;
}

toMenu();
const stretch = picks.length / 10;
const line = best((round) => {
  const before = lines;
  for (const pick of picks.slice(round * stretch, (round + 1) * stretch)) {
    story.pick(pick - 1);
    toMenu();
  }
  return lines - before;
});
const frames = 50_000;
const frame = best(() => {
  for (let i = 0; i < frames; i++) {
    game.update(1 / 60);
    toMenu();
  }
  return frames;
});
let checksum = 0;
for (let i = 0; i < 500; i++) checksum += (i + 1) * game.get(`v${i}`);
console.log(JSON.stringify({ line, frame, lines, characters, checksum }));
