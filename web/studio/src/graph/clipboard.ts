// A copied selection is a small graph file, so it can be pasted into any graph, in any tab.
import { append, freeName, isObject, type JsonObject, numberOf, objectsOf, parse } from "../json";
import { nameOf, namesIn, variableOf } from "./declarations";
import { addWires, idOf, idsIn, nodesOf, type Point, rivals, shiftPoints, wireOf } from "./model";

export function copy(graph: JsonObject, positions: Map<string, Point>): string {
  const nodes = [...nodesOf(graph)]
    .filter(([id]) => positions.has(id))
    .map(([id, node]) => ({ ...node, ...positions.get(id) }));
  const edges = objectsOf(graph.edges).filter(
    (edge) => positions.has(wireOf(edge).from) && positions.has(wireOf(edge).to),
  );
  const used = new Set(nodes.map(variableOf));
  const variables = objectsOf(graph.variables).filter((entry) => used.has(nameOf(entry)));
  const has = (kind: string) => nodes.some((node: JsonObject) => node.kind === kind);
  const [inputs, outputs] = [has("graph.input") ? graph.inputs : [], has("graph.output") ? graph.outputs : []];
  return JSON.stringify({ version: "1.0", inputs, outputs, variables, nodes, edges });
}

/**
 * Returns the graph with the copied nodes' top left corner at a point, and their new ids.
 * The variables, inputs and outputs that it lacks come along. A graph has one Inputs and one Outputs node, so its own takes the wires of a copied one.
 */
export function paste(graph: JsonObject, text: string, at: Point): [JsonObject, string[]] {
  const copied = parse(text);
  if (!isObject(copied)) return [graph, []];
  const nodes = [...nodesOf(copied).values()];
  const least = (axis: "x" | "y") => nodes.reduce((min, node) => Math.min(min, numberOf(node[axis])), Infinity);
  const shift = { x: Math.round(at.x - least("x")), y: Math.round(at.y - least("y")) };
  const taken = idsIn(graph);
  const ids = new Map<string, string>();
  const placed = nodes.flatMap((node) => {
    const isSingle = node.kind === "graph.input" || node.kind === "graph.output";
    const own = isSingle && objectsOf(graph.nodes).find(({ kind }) => kind === node.kind);
    if (own) {
      ids.set(idOf(node), idOf(own));
      return [];
    }
    const id = freeName(taken.has(idOf(node)) ? idOf(node).replace(/(?<=\D)\d+$/, "") : idOf(node), taken);
    taken.add(id);
    ids.set(idOf(node), id);
    return { ...node, id, x: numberOf(node.x) + shift.x, y: numberOf(node.y) + shift.y };
  });
  const wires = objectsOf(copied.edges).flatMap((edge) => {
    const [from, to] = [ids.get(wireOf(edge).from), ids.get(wireOf(edge).to)];
    if (from === undefined || to === undefined) return [];
    const fresh = { ...shiftPoints(edge, shift), from, to };
    return objectsOf(graph.edges).some((old) => rivals(wireOf(old), wireOf(fresh))) ? [] : fresh;
  });
  let pasted = addWires(append(graph, "nodes", ...placed), wires);
  for (const section of ["inputs", "outputs", "variables"] as const) {
    const declared = new Set(namesIn(graph, section));
    pasted = append(pasted, section, ...objectsOf(copied[section]).filter((entry) => !declared.has(nameOf(entry))));
  }
  return [pasted, placed.map(idOf)];
}
