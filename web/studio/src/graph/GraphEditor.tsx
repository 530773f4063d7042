import {
  Background,
  BackgroundVariant,
  MiniMap,
  ReactFlow,
  ReactFlowProvider,
  SelectionMode,
  useReactFlow,
  useStore,
  type Viewport,
} from "@xyflow/react";
import { type MouseEvent as ReactMouseEvent, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { change, editAsText, show, useDocuments } from "../documents";
import { type JsonObject, objectsOf, own, textOf } from "../json";
import { explain, pathOf, useProject } from "../project";
import type { Drawing } from "../protocol";
import { below, count, Icon, Menu, type MenuRequest, SidePanel, Tool } from "../shell/controls";
import { History } from "../shell/History";
import { Declarations } from "./Declarations";
import { nameOf, variableOf } from "./declarations";
import { useGlowing } from "./glow";
import { literal, type Point, remove } from "./model";
import { NodeMenu } from "./NodeMenu";
import { Choices, FarAway, NodeView } from "./NodeView";
import { type GraphEdge, type GraphNode, Painter } from "./picture";
import { useCanvas } from "./useCanvas";
import { framing, useCommands } from "./useCommands";
import { type Adding, useWiring } from "./useWiring";
import { LooseWire, WireView } from "./WireView";

const nodeTypes = { node: NodeView };
const edgeTypes = { wire: WireView };
const panButtons = [1, 2];
const multiSelectKeys = ["Shift", "Control", "Meta"];
const readableZoom = 0.4;
/** Past this many nodes, only those in view are in the page. */
const manyNodes = 150;

/** Where each graph was last looked at. */
const viewports = new Map<string, Viewport>();

const minimapClass = (node: GraphNode) => `group-${node.data.shape.group || "Unknown"}`;

interface Props {
  path: string;
  graph: JsonObject;
}

function calleeOf({ data: { node } }: GraphNode): string | undefined {
  const file = node.kind === "graph.call" ? pathOf(textOf(literal(node, "graph"))) : "";
  return useProject.getState().files.includes(file) ? file : undefined;
}

/** Brings into view, and selects, the node that a problem or the debugger asks for. */
function useReveal(path: string, nodes: Map<string, GraphNode>, select: (ids: string[]) => void) {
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

function useChoices(graph: JsonObject, drawing: Drawing) {
  const variables = objectsOf(graph.variables).map(nameOf);
  const graphs = drawing.menu
    .filter(({ node }) => node.kind === "graph.call")
    .map(({ node }) => textOf(literal(node, "graph")));
  const key = JSON.stringify({ variables: [...new Set(variables)], graphs });
  return useMemo(() => JSON.parse(key) as { variables: string[]; graphs: string[] }, [key]);
}

function Board({ path, graph, drawing }: Props & { drawing: Drawing }) {
  const problems = useProject((s) => s.problems);
  const feeds = useProject((s) => s.feeds);
  const [painter] = useState(() => new Painter(path));
  const picture = useMemo(
    () => painter.paint(graph, drawing, problems, feeds),
    [painter, graph, drawing, problems, feeds],
  );
  const [adding, setAdding] = useState<Adding>();
  const [menu, setMenu] = useState<MenuRequest>();
  const [opening] = useState(() => ({
    viewport: viewports.get(path),
    fit: !viewports.has(path) && picture.nodes.size > 0,
  }));
  const { screenToFlowPosition } = useReactFlow();
  const far = useStore((s) => s.transform[2] < readableZoom);

  const surface = useRef<HTMLDivElement>(null);
  const pointer = useRef<Point>(undefined);
  const middle = () => {
    const box = (surface.current as HTMLElement).getBoundingClientRect();
    const at = screenToFlowPosition({ x: box.x + box.width / 2 - 70, y: box.y + box.height / 2 - 50 });
    const covered = (n: GraphNode) => Math.abs(n.position.x - at.x) < 30 && Math.abs(n.position.y - at.y) < 30;
    while (canvas.nodes.some(covered)) Object.assign(at, { x: at.x + 40, y: at.y + 40 });
    return at;
  };
  const aim = useRef(middle);
  aim.current = () => (pointer.current ? screenToFlowPosition(pointer.current) : middle());

  const canvas = useCanvas(path, picture, painter);
  const { select, latest } = canvas;
  const commands = useCommands(path, canvas, aim);
  const { add, ...wiring } = useWiring(path, canvas, painter, setAdding);
  useGlowing(path, picture);
  useReveal(path, picture.nodes, select);

  const dropVariable = useCallback(
    (name: string, e: PointerEvent) => {
      const point = { x: e.clientX, y: e.clientY };
      if (!surface.current?.contains(document.elementFromPoint(point.x, point.y))) return;
      const place = (kind: string) => () => {
        const offer = own(useProject.getState().drawings, path)?.menu.findLast(
          ({ node }) => node.kind === kind && [name, ""].includes(variableOf(node) ?? ""),
        );
        if (offer) add({ shape: offer.shape, node: { kind, literals: { name } } }, screenToFlowPosition(point));
      };
      if (e.ctrlKey || e.metaKey) place("var.get")();
      else if (e.altKey) place("var.set")();
      else
        setMenu({
          ...point,
          items: [
            [`Get ${name}`, place("var.get")],
            [`Set ${name}`, place("var.set")],
          ],
        });
    },
    [path, add, screenToFlowPosition],
  );

  const handlers = useMemo(() => {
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
      onMoveEnd: (_: unknown, viewport: Viewport) => void viewports.set(path, viewport),
    };
  }, [path, commands, select, latest]);

  return (
    <div className="editor">
      <div className="toolbar" role="toolbar" aria-label="Graph">
        <Tool
          icon="plus"
          label="Node"
          wide
          className="outlined"
          onClick={(e) => setAdding({ ...below(e.currentTarget), at: middle() })}
        />
        <Tool icon="arrange" label="Arrange" wide onClick={commands.arrange} />
        <Tool icon="fit" label="Frame" hint="F" wide onClick={commands.frame} />
        <hr />
        <History path={path} />
        <span className="spring" />
        <small>{count(picture.nodes.size, "node")}</small>
      </div>
      <div
        ref={surface}
        className={`canvas ${far ? "far" : ""}`}
        onPointerMove={(e) => {
          pointer.current = { x: e.clientX, y: e.clientY };
        }}
        onPointerLeave={() => {
          pointer.current = undefined;
        }}
      >
        <FarAway value={far}>
          <Choices value={useChoices(graph, drawing)}>
            <ReactFlow<GraphNode, GraphEdge>
              nodes={canvas.nodes}
              edges={canvas.edges}
              onNodesChange={canvas.onNodesChange}
              onEdgesChange={canvas.onEdgesChange}
              {...wiring}
              {...handlers}
              nodeTypes={nodeTypes}
              edgeTypes={edgeTypes}
              connectionLineComponent={LooseWire}
              defaultViewport={opening.viewport}
              fitView={opening.fit}
              fitViewOptions={framing}
              minZoom={0.05}
              panOnDrag={panButtons}
              selectionOnDrag
              selectionMode={SelectionMode.Partial}
              selectionKeyCode={null}
              multiSelectionKeyCode={multiSelectKeys}
              deleteKeyCode={null}
              nodeDragThreshold={0}
              connectOnClick={false}
              zoomOnDoubleClick={false}
              onlyRenderVisibleElements={picture.nodes.size > manyNodes}
              attributionPosition="bottom-left"
            >
              <Background id="fine" className="grid-fine" variant={BackgroundVariant.Lines} gap={far ? 100 : 20} />
              <Background id="bold" className="grid-bold" variant={BackgroundVariant.Lines} gap={far ? 800 : 160} />
              {picture.nodes.size > 0 && (
                <MiniMap pannable zoomable nodeClassName={minimapClass} nodeBorderRadius={10} style={minimapSize} />
              )}
            </ReactFlow>
          </Choices>
        </FarAway>
        {picture.nodes.size === 0 && (
          <div className="empty hint">
            <Icon name="graph" />
            <h2>This graph is empty</h2>
            <p>Right-click the canvas to add an event, then wire what it should do.</p>
          </div>
        )}
      </div>
      <SidePanel>
        <Declarations path={path} graph={graph} drop={dropVariable} />
      </SidePanel>
      {menu && <Menu {...menu} close={() => setMenu(undefined)} />}
      {adding && (
        <NodeMenu
          {...adding}
          from={adding.from?.pin}
          offers={drawing.menu}
          close={() => setAdding(undefined)}
          pick={(offer) => {
            add(offer, adding.at ?? screenToFlowPosition(adding), adding.from);
            setAdding(undefined);
          }}
        />
      )}
    </div>
  );
}

const minimapSize = { width: 168, height: 104 };

/** Stands in for a graph that the engine has not described: not yet, or because it cannot read the file. */
function Undrawn({ path }: { path: string }) {
  const problem = useProject((s) => s.problems.find((p) => p.file === path && !p.node));
  if (!problem) return <div className="editor" />;
  return (
    <div className="empty">
      <h2>This graph cannot be loaded</h2>
      <p>{explain(problem)}</p>
      <button type="button" className="outlined" onClick={() => editAsText(path)}>
        Edit as text
      </button>
    </div>
  );
}

export function GraphEditor({ path, graph }: Props) {
  const drawing = useProject((s) => own(s.drawings, path));
  // The last drawing serves while the file is gone from the disk.
  const [known, setKnown] = useState(drawing);
  if (drawing && drawing !== known) setKnown(drawing);
  if (!known) return <Undrawn path={path} />;
  return (
    <ReactFlowProvider>
      <Board path={path} graph={graph} drawing={known} />
    </ReactFlowProvider>
  );
}
