// Searches an ink story breadth first, over inkjs's save and load. Usage: node explore.js STORY.ink
// Like Weft, it tells states apart by place and variables, and saves only those that are new.
// Prints one JSON object, with the best CPU time of a whole search in nanoseconds.
import { readFileSync } from "node:fs";
import { Compiler } from "inkjs/full";

const source = readFileSync(process.argv[2], "utf8");
const names = [...source.matchAll(/^VAR (\w+)/gm)].map((match) => match[1]);
const story = new Compiler(source).Compile();

function search() {
  const [seen, endings, queue] = [new Set(), new Set(), []];
  function arrive() {
    let last;
    while (story.canContinue) last = story.Continue();
    if (story.currentChoices.length === 0) {
      endings.add(last);
      return;
    }
    const key = [story.currentChoices[0].sourcePath, ...names.map((name) => story.variablesState.$(name))].join();
    if (!seen.has(key)) {
      seen.add(key);
      queue.push({ save: story.state.ToJson(), options: story.currentChoices.length });
    }
  }
  story.ResetState();
  arrive();
  for (const { save, options } of queue) {
    for (let option = 0; option < options; option++) {
      story.state.LoadJson(save);
      story.ChooseChoiceIndex(option);
      arrive();
    }
  }
  return { states: seen.size, endings: endings.size };
}

let best = { time: Number.POSITIVE_INFINITY };
for (let round = 0; round < 2; round++) {
  const start = process.cpuUsage();
  const found = search();
  const { user, system } = process.cpuUsage(start);
  best = { ...found, time: Math.min(best.time, (user + system) * 1000) };
}
console.log(JSON.stringify(best));
