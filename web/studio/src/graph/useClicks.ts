// What a right-click, a double-click and an Alt-click do on the canvas.
import { useReactFlow } from "@xyflow/react";
import { type MouseEvent as ReactMouseEvent, useMemo } from "react";
import { change, show } from "../documents";
import { type JsonObject, textOf } from "../json";
import { pathOf, useProject } from "../project";
import type { MenuRequest } from "../shell/controls";
import { literal, type Point, pointsOf, remove } from "./model";
import type { GraphEdge, GraphNode } from "./picture";
import type { Canvas } from "./useCanvas";
import type { useCommands } from "./useCommands";
import type { Adding } from "./useWiring";
import { reroute } from "./WireView";

function calleeOf({ data: { node } }: GraphNode): string | undefined {
  const file = node.kind === "graph.call" ? pathOf(textOf(literal(node, "graph"))) : "";
  return useProject.getState().files.includes(file) ? file : undefined;
}

/** A wire's reroute points with one more, in the leg that it lengthens least. */
function withPoint({ source, target, data }: GraphEdge, nodes: Map<string, GraphNode>, at: Point): Point[] {
  const [from, to] = [nodes.get(source), nodes.get(target)] as [GraphNode, GraphNode];
  const points = pointsOf(data?.edge);
  const all = [{ x: from.position.x + from.data.face.width, y: from.position.y }, ...points, to.position];
  const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
  const detours = all
    .slice(1)
    .map((b, i) => distance(all[i] as Point, at) + distance(at, b) - distance(all[i] as Point, b));
  return points.toSpliced(detours.indexOf(Math.min(...detours)), 0, at);
}

export function useClicks(
  path: string,
  { select, latest }: Canvas,
  commands: ReturnType<typeof useCommands>,
  setMenu: (menu: MenuRequest) => void,
  setAdding: (adding: Adding) => void,
) {
  const { screenToFlowPosition } = useReactFlow();
  return useMemo(() => {
    const addPoint = (e: ReactMouseEvent, edge: GraphEdge) => {
      const at = screenToFlowPosition({ x: e.clientX, y: e.clientY });
      if (edge.data) reroute(edge.data.edge, withPoint(edge, latest.current.picture.nodes, at));
    };
    const openMenu = (e: ReactMouseEvent, items: MenuRequest["items"]) => {
      e.preventDefault();
      setMenu({ x: e.clientX, y: e.clientY, items });
    };
    const common: MenuRequest["items"] = [
      ["Duplicate", commands.duplicate],
      ["Add a comment", commands.comment],
      ["Make a callable graph…", commands.makeCallable],
      ["Remove wires", commands.unwire],
      ["Delete", commands.remove],
    ];
    return {
      onPaneContextMenu(e: MouseEvent | ReactMouseEvent) {
        e.preventDefault();
        setAdding({ x: e.clientX, y: e.clientY });
      },
      onNodeContextMenu(e: ReactMouseEvent, node: GraphNode) {
        if (!node.selected) select([node.id]);
        const file = calleeOf(node);
        const items = [...common];
        if (node.data.shape.class !== "pure") items.unshift(["Toggle breakpoint", commands.breakpoint]);
        if (file) items.unshift(["Open graph", () => show({ file })]);
        openMenu(e, items);
      },
      onSelectionContextMenu: (e: ReactMouseEvent) => openMenu(e, [["Arrange", commands.arrange], ...common]),
      onEdgeContextMenu(e: ReactMouseEvent, wire: GraphEdge) {
        const edge = wire.data?.edge as JsonObject;
        const items: MenuRequest["items"] = [["Add a reroute point", () => addPoint(e, wire)]];
        if (edge.points) items.push(["Straighten", () => reroute(edge, [])]);
        openMenu(e, [...items, ["Delete wire", () => change(path, (g) => remove(g, new Set(), new Set([edge])))]]);
      },
      onEdgeDoubleClick: addPoint,
      onNodeDoubleClick(_: ReactMouseEvent, node: GraphNode) {
        const file = calleeOf(node);
        if (file) show({ file });
      },
      onNodeClick(e: ReactMouseEvent, { id }: GraphNode) {
        const pin = (e.target as Element).closest<HTMLElement>(".pin");
        if (!e.altKey || !pin) return;
        const side = pin.classList.contains("source") ? "source" : "target";
        const wires = latest.current.edges.filter(
          (edge) => edge[side] === id && edge[`${side}Handle`] === pin.dataset.handleid,
        );
        change(path, (g) => remove(g, new Set(), new Set(wires.map((edge) => edge.data?.edge as JsonObject))));
      },
    };
  }, [path, commands, select, latest, setMenu, setAdding, screenToFlowPosition]);
}
