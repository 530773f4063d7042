// Edits of a graph that change other files too. Each is done and undone as one.
import { change, docAt, editOf, flush, peek } from "../documents";
import { askForPath, newFile, pretty, suggestPath } from "../files/actions";
import { announce, changeFiles } from "../files/joint";
import { whereIs } from "../files/renaming";
import { type JsonObject, objectOf } from "../json";
import type { Edit } from "../protocol";
import { ask } from "../shell/notices";
import { request } from "../socket";
import { dropPin, undeclare } from "./declarations";
import { extract } from "./extract";
import type { GraphNode, Picture } from "./picture";

/** Deletes an input or an output, with the wires and literals that its callers have for it. */
export async function deletePort(
  path: string,
  section: "inputs" | "outputs",
  name: string,
  ownUse: string,
): Promise<void> {
  flush();
  const uses = await request("uses", { named: { kind: section === "inputs" ? "input" : "output", file: path, name } });
  const others = uses.filter(({ file }) => file !== path);
  const detail = `${ownUse} Its wires and values are removed, here and in the graphs that call this one. Scripts are left for you to mend.`;
  const isUsed = ownUse !== "" || others.length > 0;
  if (isUsed && !(await ask({ title: `Delete “${name}”?`, detail, list: others.map(whereIs), answers: ["Delete"] })))
    return;
  const without = (graph: JsonObject, file: string) => {
    const nodes = uses.flatMap((use) => (use.file === file && use.node) || []);
    const left = dropPin(graph, { nodes, side: section === "inputs" ? "to" : "from" }, name);
    return file === path ? undeclare(left, section, name) : left;
  };
  const graphs = new Set(others.map(({ file }) => file).filter((file) => /\.esgraph$/i.test(file)));
  if (graphs.size === 0) return change(path, (graph) => without(graph, path));
  const joint = await changeFiles(`Delete ${name}`, async () => {
    const docs = await Promise.all([path, ...graphs].map(peek));
    return { edits: docs.map((doc): Edit => editOf({ ...doc, value: without(objectOf(doc.value), doc.path) })) };
  });
  announce(joint, `Deleted ${name}, and updated its callers.`);
}

/** Moves some nodes to a new graph, and calls that in their place. */
export async function makeCallable(path: string, picture: Picture, selected: GraphNode[]): Promise<void> {
  const graph = objectOf(docAt(path)?.value);
  extract(graph, picture, selected, ""); // so that a refusal comes before the question
  const file = await askForPath("Make a callable graph", "Create", suggestPath("function", ".esgraph"));
  if (!file) return;
  const joint = await changeFiles(`Make ${file}`, () => {
    const doc = docAt(path);
    if (doc?.value !== graph) throw new Error("The graph has changed meanwhile. Select the nodes again.");
    const [value, callee] = extract(graph, picture, selected, file);
    return { edits: [editOf({ ...doc, value }), newFile(file, pretty(callee))] };
  });
  announce(joint, `The nodes are now in ${file}.`);
}
