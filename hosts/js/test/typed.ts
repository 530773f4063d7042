// This only has to compile against the installed package's types.
import { createEngine } from "weft-engine";

const engine = await createEngine();
engine.query("price", { item: "string" }, "number", ({ item }) => item.length);
// @ts-expect-error The result must be a number.
engine.query("wrong", { item: "string" }, "number", ({ item }) => item);
for (const event of engine.load({}).newGame().events()) {
  if (event.kind === "choices") console.log(event.options.map((option) => option.text));
  // @ts-expect-error Only a line has text.
  else if (event.kind === "wait") console.log(event.text);
}
