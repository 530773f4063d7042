// A large graph seen from afar. With every node in view at once, the browser's cost is in the number of
// elements, so each node is a single one, and all the wires of a colour are one path.
import { ViewportPortal } from "@xyflow/react";
import { memo, useMemo } from "react";
import { pinSize } from "./face";
import { useGlow } from "./glow";
import type { Point } from "./model";
import type { GraphEdge, GraphNode, Picture } from "./picture";
import { curve } from "./WireView";

interface Props {
  picture: Picture;
  dragged?: Map<string, Point>;
}

function Bundle({ picture, dragged, edges, lit }: Props & { edges: GraphEdge[]; lit?: boolean }) {
  const paths = new Map<string, string>();
  const end = (edge: GraphEdge, side: "source" | "target"): [number, number] => {
    const node = picture.nodes.get(edge[side]) as GraphNode;
    const { x, y } = dragged?.get(node.id) ?? node.position;
    const top = node.handles?.find((h) => h.type === side && h.id === edge[`${side}Handle`])?.y ?? 0;
    return [x + (side === "source" ? node.data.face.width : 0), y + top + pinSize / 2];
  };
  for (const edge of edges) {
    const style = `wire type-${edge.data?.type} ${edge.data?.broken ? "broken" : ""} ${lit ? "active" : ""}`;
    paths.set(style, (paths.get(style) ?? "") + curve(...end(edge, "source"), ...end(edge, "target")));
  }
  return (
    <svg className="bundle" aria-hidden="true">
      {Array.from(paths, ([style, d]) => (
        <path key={style} className={style} d={d} />
      ))}
    </svg>
  );
}

const RestingBundle = memo(Bundle);

export function OverviewWires({ picture, dragged }: Props) {
  const lit = useGlow((s) => s.wires);
  const moving = JSON.stringify([...(dragged?.keys() ?? [])]);
  const [resting, following] = useMemo(() => {
    const ids = new Set<string>(JSON.parse(moving));
    const follows = (e: GraphEdge) => ids.has(e.source) || ids.has(e.target);
    return [picture.edges.filter((e) => !follows(e)), picture.edges.filter(follows)];
  }, [picture, moving]);
  const active = useMemo(() => resting.filter((e) => lit.has(e.id)), [resting, lit]);
  return (
    <ViewportPortal>
      <RestingBundle picture={picture} edges={resting} />
      <RestingBundle picture={picture} edges={active} lit />
      <Bundle picture={picture} edges={following} dragged={dragged} />
    </ViewportPortal>
  );
}
