// Turns one script of the engine's story map into React Flow's nodes and edges.
import type { Edge, Node } from "@xyflow/react";
import { layOut } from "../graph/arrange";
import { handleAt } from "../graph/face";
import type { Link, Passage, StoryMap } from "../protocol";

export type Card = Node<
  {
    passage: Passage;
    /** Its ways on, one a row. */
    links: Link[];
    /** It belongs to another script, and only shows where a way leads. */
    foreign: boolean;
    /** What to call it if the search did not reach it; "" if there was no search. */
    missed: string;
  },
  "card"
>;

// These are the sizes in the style sheet.
const sizes = { header: 38, text: 40, row: 24 };

export const hasText = ({ passage, foreign }: Card["data"]) => !foreign && passage.text !== "";

export const rowTop = (data: Card["data"], row: number) =>
  sizes.header + (hasText(data) ? sizes.text : 0) + row * sizes.row + 2;

export const entryTop = 8;

function card(data: Card["data"]): Card {
  const width = hasText(data) || data.links.some((link) => link.text) ? 232 : 160;
  const height = rowTop(data, data.links.length) + 2;
  const outs = data.links.map((_, row) => handleAt(String(row), "source", rowTop(data, row), width));
  const handles = [handleAt("in", "target", entryTop, width), ...outs];
  return {
    id: String(data.passage.id),
    type: "card",
    position: { x: 0, y: 0 },
    width,
    height,
    measured: { width, height },
    handles,
    data,
  };
}

export function pictureOf({ passages, links, missed }: StoryMap, script: string): { nodes: Card[]; edges: Edge[] } {
  const inside = new Map(passages.filter((p) => p.script === script).map((p): [number, Link[]] => [p.id, []]));
  const outside = new Set<number>();
  const edges: Edge[] = [];
  for (const link of links) {
    const row = (inside.get(link.from)?.push(link) ?? 0) - 1;
    if (row < 0 || link.to < 0) continue;
    if (!inside.has(link.to)) outside.add(link.to);
    edges.push({
      id: `${link.from} ${row}`,
      type: "wire",
      source: String(link.from),
      sourceHandle: String(row),
      target: String(link.to),
      targetHandle: "in",
      data: { type: link.kind, broken: link.missed },
    });
  }
  const nodes = [...inside.keys(), ...outside].map((id) =>
    card({ passage: passages[id] as Passage, links: inside.get(id) ?? [], foreign: outside.has(id), missed }),
  );
  const positions = layOut(nodes, edges, { x: 0, y: 0 }, ({ data }) =>
    data.passage.start && !data.foreign ? "entry" : "exec",
  );
  return { nodes: nodes.map((node) => ({ ...node, position: positions.get(node.id) ?? node.position })), edges };
}
