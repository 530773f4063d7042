// What a right-click, a double-click and an Alt-click do on the canvas.
import { type MouseEvent as ReactMouseEvent, useMemo } from "react";
import { change, show } from "../documents";
import { type JsonObject, textOf } from "../json";
import { pathOf, useProject } from "../project";
import type { MenuRequest } from "../shell/controls";
import { literal, remove } from "./model";
import type { GraphEdge, GraphNode } from "./picture";
import type { Canvas } from "./useCanvas";
import type { useCommands } from "./useCommands";
import type { Adding } from "./useWiring";

function calleeOf({ data: { node } }: GraphNode): string | undefined {
  const file = node.kind === "graph.call" ? pathOf(textOf(literal(node, "graph"))) : "";
  return useProject.getState().files.includes(file) ? file : undefined;
}

export function useClicks(
  path: string,
  { select, latest }: Canvas,
  commands: ReturnType<typeof useCommands>,
  setMenu: (menu: MenuRequest) => void,
  setAdding: (adding: Adding) => void,
) {
  return useMemo(() => {
    const openMenu = (e: ReactMouseEvent, items: MenuRequest["items"]) => {
      e.preventDefault();
      setMenu({ x: e.clientX, y: e.clientY, items });
    };
    const common: MenuRequest["items"] = [
      ["Duplicate", commands.duplicate],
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
      onEdgeContextMenu: (e: ReactMouseEvent, { data }: GraphEdge) =>
        openMenu(e, [["Delete wire", () => data && change(path, (g) => remove(g, new Set(), new Set([data.edge])))]]),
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
  }, [path, commands, select, latest, setMenu, setAdding]);
}
