// A copied selection is a small graph file, so it can be pasted into any graph, in any tab.
import { append, freeName, isObject, type JsonObject, numberOf, objectsOf, parse } from "../json";
import { nameOf, namesIn, variableOf } from "./declarations";
import { addWires, idOf, idsIn, nodesOf, type Point, wireOf } from "./model";

export function copy(graph: JsonObject, positions: Map<string, Point>): string {
  const nodes = [...nodesOf(graph)]
    .filter(([id]) => positions.has(id))
    .map(([id, node]) => ({ ...node, ...positions.get(id) }));
  const edges = objectsOf(graph.edges).filter(
    (edge) => positions.has(wireOf(edge).from) && positions.has(wireOf(edge).to),
  );
  const used = new Set(nodes.map(variableOf));
  const variables = objectsOf(graph.variables).filter((entry) => used.has(nameOf(entry)));
  return JSON.stringify({ version: "1.0", variables, nodes, edges });
}

/** Returns the graph with the copied nodes' top left corner at a point, and their new ids. Variables that it lacks come along. */
export function paste(graph: JsonObject, text: string, at: Point): [JsonObject, string[]] {
  const copied = parse(text);
  if (!isObject(copied)) return [graph, []];
  const nodes = [...nodesOf(copied).values()];
  const least = (axis: "x" | "y") => nodes.reduce((min, node) => Math.min(min, numberOf(node[axis])), Infinity);
  const shift = { x: Math.round(at.x - least("x")), y: Math.round(at.y - least("y")) };
  const taken = idsIn(graph);
  const ids = new Map<string, string>();
  const placed = nodes.map((node) => {
    const id = freeName(taken.has(idOf(node)) ? idOf(node).replace(/(?<=\D)\d+$/, "") : idOf(node), taken);
    taken.add(id);
    ids.set(idOf(node), id);
    return { ...node, id, x: numberOf(node.x) + shift.x, y: numberOf(node.y) + shift.y };
  });
  const wires = objectsOf(copied.edges).flatMap((edge) => {
    const [from, to] = [ids.get(wireOf(edge).from), ids.get(wireOf(edge).to)];
    return from === undefined || to === undefined ? [] : { ...edge, from, to };
  });
  const declared = new Set(namesIn(graph, "variables"));
  const variables = objectsOf(copied.variables).filter((entry) => !declared.has(nameOf(entry)));
  return [addWires(append(append(graph, "variables", ...variables), "nodes", ...placed), wires), [...ids.values()]];
}
