// Edits of a graph's inputs, outputs and variables.
import { append, freeName, type Json, type JsonObject, mapList, numberOf, objectsOf, textOf, withKey } from "../json";
import { addNode, changeNodes, connect, dropWires, idsIn, literal, newId, nodesOf, wireOf, withLiteral } from "./model";

export type Section = "inputs" | "outputs" | "variables";

export const nameOf = (entry: JsonObject) => textOf(entry.name);

export const namesIn = (graph: JsonObject, section: Section) => objectsOf(graph[section]).map(nameOf);

/** The variable that a Get or Set node uses. */
export const variableOf = (node: JsonObject) =>
  node.kind === "var.get" || node.kind === "var.set" ? textOf(literal(node, "name")) : undefined;

const idsOfKind = (graph: JsonObject, kind: string) =>
  [...nodesOf(graph)].filter(([, node]) => node.kind === kind).map(([id]) => id);

/** Nodes whose pins on one side come from a signature. */
export interface Pins {
  nodes: string[];
  side: "from" | "to";
}

/** A graph's inputs are outputs of its Inputs node, and its outputs are inputs of its Outputs node. */
const ownPins = (graph: JsonObject, section: Section): Pins =>
  section === "inputs"
    ? { nodes: idsOfKind(graph, "graph.input"), side: "from" }
    : { nodes: idsOfKind(graph, "graph.output"), side: "to" };

export interface Usage {
  reads: number;
  writes: number;
}

export function usage(graph: JsonObject, section: Section): Map<string, Usage> {
  const counts = new Map<string, Usage>();
  const note = (name: string, use: keyof Usage) => {
    const now = counts.get(name) ?? { reads: 0, writes: 0 };
    counts.set(name, { ...now, [use]: now[use] + 1 });
  };
  if (section === "variables") {
    for (const node of nodesOf(graph).values()) {
      const name = variableOf(node);
      if (name) note(name, node.kind === "var.get" ? "reads" : "writes");
    }
    return counts;
  }
  const { nodes, side } = ownPins(graph, section);
  for (const wire of objectsOf(graph.edges).map(wireOf)) {
    if (nodes.includes(wire[side])) note(wire[`${side}Port`], side === "from" ? "reads" : "writes");
  }
  const output = side === "to" && nodesOf(graph).get(nodes[0] ?? "");
  for (const name of namesIn(graph, section)) {
    if (output && !counts.has(name) && literal(output, name) !== undefined) note(name, "writes");
  }
  return counts;
}

/** Adds a node of a kind, above all the others, unless the graph has one. */
function ensure(graph: JsonObject, kind: string, x: number): [JsonObject, string] {
  const [id] = idsOfKind(graph, kind);
  if (id !== undefined) return [graph, id];
  const others = objectsOf(graph.nodes);
  const input = others.find((node) => node.kind === "graph.input");
  const top = others.reduce((y, node) => Math.min(y, numberOf(node.y) - 180), others.length > 0 ? Infinity : 0);
  const added = newId({ kind }, idsIn(graph));
  return [addNode(graph, added, { kind }, { x: numberOf(input?.x) + x, y: numberOf(input?.y, top) }), added];
}

/** Declares one more. The first input or output makes the graph callable, which takes an Inputs node. */
export function declare(graph: JsonObject, section: Section): JsonObject {
  const name = freeName(section.slice(0, -1), new Set(namesIn(graph, section)));
  if (section === "variables") return append(graph, section, { name, type: "number", default: 0 });
  const [callable, from] = ensure(append(graph, section, { name, type: "number" }), "graph.input", 0);
  if (section === "inputs") return callable;
  const [whole, to] = ensure(callable, "graph.output", 420);
  const leadsOn = objectsOf(whole.edges).some((edge) => edge.from === from && edge.fromPort === "then");
  return whole === callable || leadsOn ? whole : connect(whole, { from, fromPort: "then", to, toPort: "" });
}

const changeEntry = (
  graph: JsonObject,
  section: Section,
  name: string,
  change: (entry: JsonObject) => JsonObject | undefined,
) => mapList(graph, section, (entry) => (nameOf(entry) === name ? change(entry) : entry));

export const setDefault = (graph: JsonObject, section: Section, name: string, value: Json | undefined) =>
  changeEntry(graph, section, name, (entry) => withKey(entry, "default", value));

/** Changes a type. The default becomes the new type's zero. */
export function retype(graph: JsonObject, section: Section, name: string, type: string): JsonObject {
  const zero = { number: 0, entity: 0, bool: false, string: "" }[type];
  return changeEntry(graph, section, name, (entry) =>
    withKey({ ...entry, type }, "default", "default" in entry ? zero : undefined),
  );
}

/** Removes the wires and literals of a pin. A literal that stayed would come back on the next pin of that name. */
export function dropPin(graph: JsonObject, { nodes, side }: Pins, name: string): JsonObject {
  const unwired = dropWires(graph, (wire) => nodes.includes(wire[side]) && wire[`${side}Port`] === name);
  return changeNodes(unwired, (node, id) =>
    side === "to" && nodes.includes(id) && literal(node, name) !== undefined
      ? withLiteral(node, name, undefined)
      : node,
  );
}

/** Deletes a declaration. A variable's nodes stay, without a variable; a pin's wires go with it. */
export function undeclare(graph: JsonObject, section: Section, name: string): JsonObject {
  const left = changeEntry(graph, section, name, () => undefined);
  if (section !== "variables") return dropPin(left, ownPins(graph, section), name);
  return changeNodes(left, (node) => (variableOf(node) === name ? withLiteral(node, "name", undefined) : node));
}
