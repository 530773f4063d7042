import { type Node, useReactFlow, useStore } from "@xyflow/react";
import { useEffect } from "react";
import { useDocuments } from "../documents";

/** Brings into view, and selects, the node that a problem or the debugger asks for. */
export function useReveal(path: string, nodes: Map<string, Node>, select: (ids: string[]) => void) {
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
      const { position, width: across = 0, height: down = 0 } = node;
      const [left, top] = [position.x * zoom + x, position.y * zoom + y];
      const inView = left > 0 && top > 0 && left + across * zoom < width && top + down * zoom < height;
      if (inView && zoom >= 0.6) return;
      setCenter(position.x + across / 2, position.y + down / 2, { zoom: Math.max(zoom, 0.85) });
    }, 60);
    return () => clearTimeout(timer);
  }, [reveal, path, nodes, select, setCenter, getViewport, viewportInitialized, width, height]);
}
