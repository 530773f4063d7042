// Times inkjs on the novel. Usage: node ink.js FOLDER MENUS, where FOLDER holds story.ink and picks.txt.
// Prints one JSON object, with CPU times in nanoseconds.
import { readFileSync } from "node:fs";
import { Compiler } from "inkjs/full";

const [folder, menus] = [process.argv[2], Number(process.argv[3])];
const source = readFileSync(`${folder}/story.ink`, "utf8");
const picks = readFileSync(`${folder}/picks.txt`, "utf8").split(",").map(Number);

function cpu() {
  const { user, system } = process.cpuUsage();
  return (user + system) * 1000;
}

function best(rounds, times, work) {
  let least = Number.POSITIVE_INFINITY;
  for (let round = 0; round < rounds; round++) {
    const start = cpu();
    for (let i = 0; i < times; i++) work();
    least = Math.min(least, (cpu() - start) / times);
  }
  return least;
}

let story;
const compile = best(3, 1, () => {
  story = new Compiler(source).Compile();
  story.Continue();
});

let lines = 1;
let next = 0;
function toMenu() {
  while (story.canContinue) {
    story.Continue();
    lines++;
  }
}
toMenu();
const rounds = 10;
const perScene = best(rounds, menus / rounds, () => {
  story.ChooseChoiceIndex(picks[next++] - 1);
  toMenu();
});

let checksum = 0;
for (let i = 0; i < 500; i++) checksum += (i + 1) * story.variablesState[`v${i}`];
let saved;
const save = best(5, 200, () => {
  saved = story.state.ToJson();
});
const load = best(5, 200, () => story.state.LoadJson(saved));
console.log(JSON.stringify({ compile, line: (perScene * (menus + 1)) / lines, save, load, lines, checksum }));
