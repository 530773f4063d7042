// A large graph seen from afar, or carried. With hundreds of nodes in view, the browser's cost is in the number of
// elements, so all the wires of a colour are one path.
import { ViewportPortal } from "@xyflow/react";
import { memo, useMemo } from "react";
import { Blocks } from "./Blocks";
import { pinSize } from "./face";
import { useGlow } from "./glow";
import { type Point, pointsOf } from "./model";
import { type GraphEdge, type GraphNode, groupOf, type Picture } from "./picture";
import { route } from "./WireView";

interface Props {
  picture: Picture;
  dragged?: Map<string, Point>;
}

function Bundle({ picture, dragged, edges, lit }: Props & { edges: GraphEdge[]; lit?: boolean }) {
  const paths = new Map<string, string>();
  const end = (edge: GraphEdge, side: "source" | "target"): Point => {
    const node = picture.nodes.get(edge[side]) as GraphNode;
    const { x, y } = dragged?.get(node.id) ?? node.position;
    const top = node.handles?.find((h) => h.type === side && h.id === edge[`${side}Handle`])?.y ?? 0;
    return { x: x + (side === "source" ? node.data.face.width : 0), y: y + top + pinSize / 2 };
  };
  for (const edge of edges) {
    const style = `wire type-${edge.data?.type} ${edge.data?.broken ? "broken" : ""} ${lit ? "active" : ""}`;
    paths.set(
      style,
      (paths.get(style) ?? "") + route(end(edge, "source"), pointsOf(edge.data?.edge), end(edge, "target")),
    );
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

/** A large selection in mid-drag: its shape, which is painted once and slid. The nodes follow when it is let go. */
export function Carried({ nodes, by }: { nodes: GraphNode[]; by: Point }) {
  const shape = useMemo(() => <Blocks nodes={nodes} groupOf={groupOf} />, [nodes]);
  return (
    <ViewportPortal>
      <div className="carried" style={{ transform: `translate(${by.x}px, ${by.y}px)` }}>
        <svg aria-hidden="true">{shape}</svg>
      </div>
    </ViewportPortal>
  );
}
