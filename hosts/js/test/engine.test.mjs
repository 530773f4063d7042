import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { createEngine } from "weft-engine";

async function play(script, declare = () => {}, options = {}) {
  const engine = await createEngine();
  declare(engine);
  const project = engine.load(typeof script === "string" ? { "script.txt": script } : script);
  const game = project.newGame(options);
  return { engine, project, game, story: game.start() };
}

const heard = (game) =>
  [...game.events()].flatMap((e) =>
    e.kind === "line" ? e.text : e.kind === "error" ? `${e.problem.code}: ${e.problem.message}` : [],
  );

test("verbs get their arguments, and may use the game", async () => {
  const { game } = await play("[give ore 2]\nIt costs {price('ore')}, and you have {ore}.", (engine) => {
    engine.query("price", { item: "string" }, "number", ({ item }) => item.length);
    engine.action("give", { item: "string", count: "number" }, ({ item, count }, call) => call.game.set(item, count));
  });
  assert.deepEqual(heard(game), ["It costs 3, and you have 2."]);
});

test("a verb saves and loads later, and a failure then is a warning", async () => {
  let save;
  const { game, story } = await play("[checkpoint]\nSaved.\n[boom]\nOn.\n[die]\nNever.", (engine) => {
    engine.action("checkpoint", {}, (_, call) => call.later(() => (save ??= call.game.save())));
    engine.action("boom", {}, (_, call) => call.later(() => assert.fail("no")));
    engine.action("die", {}, (_, call) => call.later(() => call.game.load(save)));
  });
  assert.deepEqual(heard(game), ["Saved."]);
  story.advance();
  const told = [...game.events()].flatMap((e) => e.problem?.code ?? e.text ?? []);
  assert.deepEqual(told.sort(), ["On.", "verb_failed"]);
  story.advance();
  assert.deepEqual(heard(game), ["Saved."]);
});

test("an action with no function is an event", async () => {
  const { game } = await play("[walk door]\nThere.", (engine) => engine.heldAction("walk", { to: "string" }));
  const walk = [...game.events()].find((e) => e.kind === "command");
  assert.deepEqual(walk.args, { to: "door" });
  game.finish(walk.hold);
  assert.deepEqual(heard(game), ["There."]);
});

test("one long call collects its garbage as it goes", async () => {
  const { game } = await play("[n = 0]\n# top\n[copy = big + n] [n += 1]\n[if n < 4000]\n-> top\n[endif]\nDone.");
  game.set("big", "x".repeat(100_000)); // 400 MB in all
  const before = process.memoryUsage().external;
  assert.deepEqual(heard(game), ["Done."]);
  assert.ok(process.memoryUsage().external - before < 20e6);
});

test("whatever a verb throws or returns, only its story stops", async () => {
  const cycle = [];
  cycle.push(cycle);
  const deep = JSON.parse("[".repeat(600) + "]".repeat(600));
  for (const run of [() => assert.fail("no"), () => cycle, () => deep, () => "\ud800", async () => 1]) {
    const { game } = await play("{odd()}\n# on\nOn.", (engine) => engine.query("odd", {}, "any", run));
    assert.match(heard(game)[0], /^verb_failed/);
    game.start("script#on");
    assert.deepEqual(heard(game), ["On."]);
  }
});

test("a held action is hurried, cancelled by a load, and begun again", async () => {
  const walks = [];
  const { game, story } = await play("[walk door]\nThere.", (engine) =>
    engine.heldAction("walk", { to: "string" }, (_, call) => new Promise((arrive) => walks.push({ ...call, arrive }))),
  );
  assert.deepEqual(heard(game), []);
  assert.equal(story.waiting(), "action");
  game.load(game.save());
  heard(game);
  assert.deepEqual([walks[0].cancelled.aborted, walks[1].cancelled.aborted, walks[1].again], [true, false, true]);
  walks[0].arrive();
  await settle();
  assert.deepEqual(heard(game), []);
  game.setSkip("all");
  game.update(0.1);
  heard(game);
  assert.ok(walks[1].hurried.aborted);
  game.setSkip("off");
  walks[1].arrive();
  await settle();
  assert.deepEqual(heard(game), ["There."]);
});

test("a held action that rejects stops its story", async () => {
  const { game } = await play("[walk]\nThere.", (engine) =>
    engine.heldAction("walk", {}, async () => assert.fail("lost")),
  );
  heard(game);
  await settle();
  assert.match(heard(game)[0], /^verb_failed.*lost/);
});

test("rollback undoes an action, and saves carry the host's data", async () => {
  let bag = [];
  const { game, story } = await play("One.\n[give ore]\nTwo.", (engine) => {
    engine.action("give", { item: "string" }, ({ item }) => bag.push(item), { undo: () => bag.pop() });
    engine.setSaver({ save: () => bag, load: (_, data) => (bag = data) });
  });
  heard(game);
  story.advance();
  heard(game);
  const save = game.save();
  story.back();
  assert.deepEqual([heard(game), bag], [["One."], []]);
  game.load(save);
  assert.deepEqual([heard(game), bag], [["Two."], ["ore"]]);
});

test("a game goes on in an edited project, read from bytes", async () => {
  const { engine, game, story } = await play("One.\nTwo.");
  heard(game);
  game.reload(engine.load({ "script.txt": Buffer.from("\ufeffZero.\nOne.\nTwo, and été.", "utf16le") }));
  assert.deepEqual(heard(game), ["One."]);
  story.advance();
  assert.deepEqual(heard(game), ["Two, and été."]);
});

test("misuse is an error that changes nothing", async () => {
  const { engine, project, game, story } = await play("Hi.\n* A");
  const other = await play("Hi.");
  heard(game);
  assert.throws(() => story.pick(5), { code: "not_offered" });
  assert.throws(() => story.pick(), { code: "bad_request" });
  assert.throws(() => game.load("{"), { code: "bad_save" });
  assert.throws(() => game.set(5, 5), { code: "bad_request" });
  assert.throws(() => engine.send({ op: "dance" }), { code: "bad_request" });
  assert.throws(() => game.story(9).advance(), { code: "stale_handle" });
  assert.throws(() => game.reload(other.project), { code: "stale_handle" });
  assert.equal(story.waiting(), "pick");
  game.free();
  project.free();
  for (const use of [() => game.next(), () => story.advance(), () => project.newGame()])
    assert.throws(use, { code: "stale_handle" });
});

test("a million lines and ten thousand games leave memory flat", async () => {
  const { project, game } = await play("# top\nAnn: It is {n}. [n += 1]\n* Again -> top");
  const work = (share) => {
    for (let lines = 0; lines < 1e6 * share; ) {
      const event = game.next();
      if (event.kind === "line") lines++;
      if (event.kind === "choices") game.story(event.story).pick(0);
    }
    for (let i = 0; i < 1e4 * share; i++) {
      const other = project.newGame();
      other.start();
      heard(other);
      other.free();
    }
    return process.memoryUsage().external - process.memoryUsage().arrayBuffers; // the engines' memories
  };
  const before = work(0.1);
  const after = work(1);
  assert.ok(before > 4e6 && after - before < 4e6, `from ${before} to ${after} bytes`);
});
