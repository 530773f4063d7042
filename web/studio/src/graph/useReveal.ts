import { useReactFlow, useStore } from "@xyflow/react";
import { useEffect } from "react";
import { useDocuments } from "../documents";
import type { GraphNode } from "./picture";

/** Brings into view, and selects, the node that a problem or the debugger asks for. */
export function useReveal(path: string, nodes: Map<string, GraphNode>, select: (ids: string[]) => void) {
  const reveal = useDocuments((s) => s.reveal);
  const { setCenter, getViewport, viewportInitialized } = useReactFlow();
  const width = useStore((s) => s.width);
  const height = useStore((s) => s.height);
  useEffect(() => {
    if (reveal?.file !== path || !viewportInitialized) return;
    const node = nodes.get(reveal.node ?? "");
    // The canvas may be about to change size, or to frame the whole graph.
    const timer = setTimeout(() => {
      useDocuments.setState({ reveal: undefined });
      if (!node) return;
      select([node.id]);
      const { x, y, zoom } = getViewport();
      const { position, data } = node;
      const [left, top] = [position.x * zoom + x, position.y * zoom + y];
      const inView =
        left > 0 && top > 0 && left + data.face.width * zoom < width && top + data.face.height * zoom < height;
      if (inView && zoom >= 0.6) return;
      setCenter(position.x + data.face.width / 2, position.y + data.face.height / 2, { zoom: Math.max(zoom, 0.85) });
    }, 60);
    return () => clearTimeout(timer);
  }, [reveal, path, nodes, select, setCenter, getViewport, viewportInitialized, width, height]);
}
