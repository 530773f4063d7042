// Plays ink stories at random with inkjs. It reads a JSON list of sources, and prints for each a list of {picks, shown}, or null if it does not compile.
const { Compiler, Story } = require("inkjs/full");

/** @param {string} json @param {number} seed */
function play(json, seed) {
  const story = new Story(json);
  /** @type {number[]} */
  const picks = [];
  /** @type {string[]} */
  const shown = [];
  let failed = false;
  story.onError = (/** @type {string} */ message, /** @type {number} */ type) => {
    failed ||= type === 2 && !/ran out of content|reached end of content/.test(message);
  };
  for (;;) {
    while (story.canContinue) {
      story.ContinueAsync(500);
      if (!story.asyncContinueComplete || shown.length > 500) return []; // it loops without a pick
      shown.push(story.currentText);
    }
    const options = story.currentChoices.map((/** @type {{text: string}} */ choice) => `* ${choice.text}`);
    shown.push(...options);
    if (failed || options.length === 0 || picks.length === 12) return failed ? [] : [{ picks, shown }];
    seed = (seed * 48271) % 2147483647;
    picks.push(seed % options.length);
    story.ChooseChoiceIndex(seed % options.length);
  }
}

/** @param {string} source */
function plays(source) {
  let json;
  try {
    json = new Compiler(source, { errorHandler() {} }).Compile().ToJson();
  } catch {
    return null;
  }
  return [1, 22, 333, 4444, 55555].flatMap((seed) => play(json, seed));
}

console.log(JSON.stringify(JSON.parse(require("node:fs").readFileSync(0, "utf8")).map(plays)));
