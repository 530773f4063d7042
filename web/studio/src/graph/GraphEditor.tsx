import { ReactFlow, ReactFlowProvider, SelectionMode, useReactFlow, useStore, type Viewport } from "@xyflow/react";
import { useCallback, useMemo, useRef, useState } from "react";
import { useDocuments } from "../documents";
import { editAsText } from "../files/saving";
import { type JsonObject, objectsOf, own, textOf } from "../json";
import { explain, useProject } from "../project";
import type { Drawing } from "../protocol";
import { below, count, Icon, Menu, type MenuRequest, SidePanel, Tool } from "../shell/controls";
import { History } from "../shell/History";
import { attempt } from "../shell/notices";
import { Comments } from "./Comments";
import { Declarations } from "./Declarations";
import { nameOf, variableOf } from "./declarations";
import { Grid } from "./Grid";
import { useGlowing } from "./glow";
import { Minimap } from "./Minimap";
import { literal, type Point } from "./model";
import { NodeMenu } from "./NodeMenu";
import { Choices, Detail, type Level, NodeView } from "./NodeView";
import { Carried, OverviewWires } from "./Overview";
import { type GraphEdge, type GraphNode, groupOf, Painter } from "./picture";
import { useCanvas } from "./useCanvas";
import { useClicks } from "./useClicks";
import { framing, useCommands } from "./useCommands";
import { useReveal } from "./useReveal";
import { type Adding, useWiring } from "./useWiring";
import { LooseWire, WireView } from "./WireView";

const nodeTypes = { node: NodeView };
const edgeTypes = { wire: WireView };
const noEdges: GraphEdge[] = [];
const panButtons = [1, 2];
const multiSelectKeys = ["Shift", "Control", "Meta"];
/** Past this many nodes, only those in view are in the page, and from afar they are drawn as an overview. */
const manyNodes = 150;

function detailAt(zoom: number, large: boolean): Level {
  if (zoom >= (large ? 0.7 : 0.4)) return "near";
  return large && zoom < 0.5 ? "overview" : "far";
}

/** Where each graph was last looked at. */
const viewports = new Map<string, Viewport>();

interface Props {
  path: string;
  graph: JsonObject;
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
  const large = picture.nodes.size > manyNodes;
  const detail = useStore((s) => detailAt(s.transform[2], large));
  const far = detail !== "near";
  const bundled = far && large;
  const overview = detail === "overview";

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

  const blocks = useMemo(() => [...picture.nodes.values()], [picture]);
  const canvas = useCanvas(path, picture, painter, overview);
  const commands = useCommands(path, canvas, aim);
  const { add, ...wiring } = useWiring(path, canvas, painter, setAdding);
  useGlowing(path, picture);
  useReveal(path, picture.nodes, canvas.select);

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

  const clicks = useClicks(path, canvas, commands, setMenu, setAdding);
  const onMoveEnd = useCallback((_: unknown, viewport: Viewport) => void viewports.set(path, viewport), [path]);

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
        <Tool icon="comment" label="Comment" hint="C" wide onClick={commands.comment} />
        <Tool icon="fit" label="Frame" hint="F" wide onClick={commands.frame} />
        <hr />
        <History path={path} />
        <span className="spring" />
        <small>{count(picture.nodes.size, "node")}</small>
      </div>
      <div
        ref={surface}
        className={`canvas ${far ? "far" : ""} ${large ? "large" : ""} ${canvas.carried ? "carrying" : ""}`}
        onPointerMove={(e) => {
          pointer.current = { x: e.clientX, y: e.clientY };
        }}
        onPointerLeave={() => {
          pointer.current = undefined;
        }}
      >
        <Detail value={detail}>
          <Choices value={useChoices(graph, drawing)}>
            <ReactFlow<GraphNode, GraphEdge>
              nodes={canvas.nodes}
              edges={bundled ? noEdges : canvas.edges}
              onNodesChange={canvas.onNodesChange}
              onEdgesChange={canvas.onEdgesChange}
              {...wiring}
              {...clicks}
              onMoveEnd={onMoveEnd}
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
              onlyRenderVisibleElements={large}
              attributionPosition="bottom-left"
            >
              <Grid gap={far ? 100 : 20} />
              {graph.comments && <Comments path={path} nodes={blocks} comments={graph.comments} />}
              {canvas.carried && <Carried {...canvas.carried} />}
              {bundled && <OverviewWires picture={picture} dragged={canvas.dragged} />}
              {blocks.length > 0 && <Minimap nodes={blocks} groupOf={groupOf} />}
            </ReactFlow>
          </Choices>
        </Detail>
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

/** Stands in for a graph that the engine has not described: not yet, or because it cannot read the file. */
function Undrawn({ path }: { path: string }) {
  const problem = useProject((s) => s.problems.find((p) => p.file === path && !p.node));
  const isGone = useDocuments((s) => s.docs[path]?.conflict?.rev === "" && !s.docs[path].dirty);
  if (isGone) {
    return (
      <div className="empty">
        <h2>This graph's file is gone</h2>
        <p>“Keep mine” brings it back as this tab had it.</p>
      </div>
    );
  }
  if (!problem) return <div className="editor" />;
  return (
    <div className="empty">
      <h2>This graph cannot be loaded</h2>
      <p>{explain(problem)}</p>
      <button type="button" className="outlined" onClick={() => attempt(editAsText(path, true))}>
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
