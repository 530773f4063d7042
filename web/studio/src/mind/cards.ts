// The cards that state machines and behaviour trees are drawn as, and React Flow's nodes and edges for them.
import type { Edge, Node } from "@xyflow/react";
import { layOut } from "../graph/arrange";
import { handleAt, headerHeight, pinTop, rowHeight } from "../graph/face";
import type { Point } from "../graph/model";
import type { JsonObject } from "../json";

export interface Row {
  text: string;
  /** The card that its pin leads to; "" for a free pin, which a new wire starts from. Without it, the row has no pin. */
  to?: string;
}

export interface Card {
  /** As the engine names it in problems, breakpoints and traces. */
  id: string;
  title: string;
  subtitle: string;
  group: string;
  rows: Row[];
  /** It is where things begin. */
  first: boolean;
  json: JsonObject;
}

export type CardNode = Node<{ card: Card; path: string }, "card">;

const width = 210;
export const entryTop = 8;

function nodeOf(card: Card, path: string): CardNode {
  const height = headerHeight + card.rows.length * rowHeight + 6;
  const outs = card.rows.flatMap(({ to }, row) =>
    to === undefined ? [] : handleAt(String(row), "source", pinTop(row), width),
  );
  const handles = [handleAt("in", "target", entryTop, width), ...outs];
  const position = { x: Number(card.json.x), y: Number(card.json.y) };
  return {
    id: card.id,
    type: "card",
    position,
    width,
    height,
    measured: { width, height },
    handles,
    ariaLabel: card.title,
    data: { card, path },
  };
}

export const arranged = (nodes: CardNode[], edges: Edge[], corner: Point) =>
  layOut(nodes, edges, corner, ({ data }) => (data.card.first ? "entry" : "exec"));

/** Of two cards with one id the first counts. Those with no position are laid out below the others. */
export function pictureOf(cards: Card[], path: string): { nodes: CardNode[]; edges: Edge[] } {
  const byId = new Map<string, CardNode>();
  for (const card of cards) if (!byId.has(card.id)) byId.set(card.id, nodeOf(card, path));
  const nodes = [...byId.values()];
  const edges = nodes.flatMap(({ id, data }) =>
    data.card.rows.flatMap(({ to }, row): Edge[] =>
      to && byId.has(to)
        ? [
            {
              id: `${row} ${id}`,
              type: "wire",
              source: id,
              sourceHandle: String(row),
              target: to,
              targetHandle: "in",
              data: { type: "exec" },
            },
          ]
        : [],
    ),
  );
  const isPlaced = ({ position }: CardNode) => Number.isFinite(position.x + position.y);
  const top = nodes.filter(isPlaced).reduce((y, n) => Math.max(y, n.position.y + (n.height ?? 0) + 60), 0);
  const places = arranged(
    nodes.filter((n) => !isPlaced(n)),
    edges,
    { x: 0, y: top },
  );
  return { nodes: nodes.map((n) => ({ ...n, position: places.get(n.id) ?? n.position })), edges };
}

export const placed = (json: JsonObject, at: Point | undefined): JsonObject =>
  at ? { ...json, x: Math.round(at.x), y: Math.round(at.y) } : json;
