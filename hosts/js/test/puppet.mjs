// Calls the package as hosts/test tells it to.
import { createInterface } from "node:readline";
import { createEngine, folder, Story, WeftError } from "weft-engine/node";

const engine = await createEngine();
let project;
let game;

function obey({ op, story, args }) {
  const [receiver, method] = op.split(".");
  if (op === "engine.load") {
    project?.free();
    project = undefined;
    project = engine.load(folder(args[0]));
  } else if (op === "project.newGame") {
    game?.free();
    game = project.newGame(...args);
  } else {
    return { game, world: game.world, story: game.story(story) }[receiver][method](...args);
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    console.log(JSON.stringify({ result: obey(JSON.parse(line)) }, (_, v) => (v instanceof Story ? v.id : v)));
  } catch (error) {
    if (!(error instanceof WeftError)) throw error;
    console.log(JSON.stringify({ error: error.message, problems: error.problems }));
  }
}
