// The canvas of a state machine or a behaviour tree. Its editor says what the cards are, and what each gesture does to the file.
import {
  type Edge,
  type FinalConnectionState,
  type NodeChange,
  ReactFlow,
  ReactFlowProvider,
  SelectionMode,
  useReactFlow,
  useStore,
  type Viewport,
} from "@xyflow/react";
import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { change } from "../documents";
import { Grid } from "../graph/Grid";
import { useGlow } from "../graph/glow";
import { Minimap } from "../graph/Minimap";
import type { Point } from "../graph/model";
import { reselect } from "../graph/useCanvas";
import { framing } from "../graph/useCommands";
import { useReveal } from "../graph/useReveal";
import { WireView } from "../graph/WireView";
import type { JsonObject } from "../json";
import { toggleBreakpoint, useDebug } from "../play/store";
import type { Report } from "../protocol";
import { below, SidePanel, Tool } from "../shell/controls";
import { isForEditor, leaveFileRow } from "../shell/fields";
import { History } from "../shell/History";
import { CardView } from "./CardView";
import { arranged, type Card, type CardNode, pictureOf } from "./cards";

/** The pin in one row of a card. */
export interface Outlet {
  card: string;
  row: number;
}

/** A wish for a new card: at a point of the window, for a place on the canvas. */
export interface Adding extends Point {
  at: Point;
  from?: Outlet;
}

interface Props {
  path: string;
  cards: Card[];
  /** What a card is called. */
  noun: string;
  chosen: ReadonlySet<string>;
  choose(ids: ReadonlySet<string>): void;
  add(adding: Adding): void;
  move(file: JsonObject, to: Map<string, Point>): JsonObject;
  connect(file: JsonObject, from: Outlet, to: string): JsonObject;
  remove(file: JsonObject, cards: ReadonlySet<string>, wires: Outlet[]): JsonObject;
  /** The inspector of the selection. */
  children: ReactNode;
}

const nodeTypes = { card: CardView };
const edgeTypes = { wire: WireView };
const groupOf = ({ data }: CardNode) => `group-${data.card.group}`;
const outletOf = ({ source, sourceHandle }: Pick<Edge, "source" | "sourceHandle">) => ({
  card: source,
  row: Number(sourceHandle),
});
const viewports = new Map<string, Viewport>();

/** Lights the cards that the running game is in, and the wires that led there. */
function useLiveCards(path: string, edges: Edge[]) {
  useEffect(() => {
    const light = ({ report }: { report: Report }) => {
      const active = report.active.filter((a) => a.file === path);
      const taken = edges.filter((e) => active.some((a) => a.from === e.source && a.node === e.target));
      useGlow.setState({ nodes: new Set(active.map((a) => a.node)), wires: new Set(taken.map((e) => e.id)) });
    };
    light(useDebug.getState());
    return useDebug.subscribe(light);
  }, [path, edges]);
}

function useKeys(commands: Record<string, () => unknown>) {
  useEffect(() => {
    const press = (e: KeyboardEvent) => {
      const command = commands[(e.ctrlKey || e.metaKey ? "+" : "") + e.key.toLowerCase()];
      if (!command || !isForEditor(e)) return;
      e.preventDefault();
      command();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

function Canvas({ path, cards, noun, chosen, choose, add, move, connect, remove, children }: Props) {
  const picture = useMemo(() => pictureOf(cards, path), [cards, path]);
  const [wires, setWires] = useState<ReadonlySet<string>>(new Set());
  const [inHand, setInHand] = useState<Map<string, Point>>();
  const [opening] = useState(viewports.get(path));
  const { screenToFlowPosition, fitView } = useReactFlow();
  const surface = useRef<HTMLDivElement>(null);
  const nodes = picture.nodes.map((n) => ({
    ...n,
    selected: chosen.has(n.id),
    position: inHand?.get(n.id) ?? n.position,
  }));
  const edges = picture.edges.map((e) => ({ ...e, selected: wires.has(e.id) }));
  // Cards that the file gives no position would be laid out afresh around one that has moved, so they get theirs too.
  const edit = (how: (file: JsonObject) => JsonObject) =>
    change(path, (file) =>
      how(
        move(
          file,
          new Map(picture.nodes.filter((n) => n.data.card.json.x === undefined).map((n) => [n.id, n.position])),
        ),
      ),
    );
  const select = useCallback((ids: string[]) => choose(new Set(ids)), [choose]);
  useLiveCards(path, picture.edges);
  useReveal(
    path,
    useMemo(() => new Map(picture.nodes.map((n) => [n.id, n])), [picture]),
    select,
  );

  const onNodesChange = (changes: NodeChange<CardNode>[]) => {
    choose(reselect(chosen, changes));
    const moves = changes.filter((c) => c.type === "position");
    if (moves.length === 0) return;
    const positions = new Map(moves.flatMap((c) => (c.position ? [[c.id, c.position] as const] : [])));
    const dragging = moves.some((c) => c.dragging);
    setInHand(dragging ? positions : undefined);
    if (!dragging) edit((file) => move(file, positions));
  };
  const onConnectEnd = (e: MouseEvent | TouchEvent, { fromHandle }: FinalConnectionState) => {
    const { clientX: x, clientY: y } = "changedTouches" in e ? (e.changedTouches[0] as Touch) : e;
    const under = document.elementFromPoint(x, y);
    if (!fromHandle || !under?.closest(".react-flow__pane") || under.closest(".source")) return;
    const from = { card: fromHandle.nodeId, row: Number(fromHandle.id) };
    const to = under.closest<HTMLElement>(".react-flow__node")?.dataset.id;
    if (to !== undefined) edit((file) => connect(file, from, to));
    else add({ x, y, at: screenToFlowPosition({ x, y }), from });
  };
  const freeSpot = () => {
    const box = (surface.current as HTMLElement).getBoundingClientRect();
    const at = screenToFlowPosition({ x: box.x + box.width / 2 - 100, y: box.y + box.height / 2 - 50 });
    while (
      nodes.some((n) => Math.abs(n.position.x - at.x) < 220 && Math.abs(n.position.y - at.y) < (n.height ?? 0) + 20)
    )
      at.y += 40;
    return at;
  };
  const frame = () => fitView(framing);
  // The game's panel takes part of the canvas, and what is live must stay in view.
  const isPlaying = useDebug((s) => s.report.status !== "off");
  const width = useStore((s) => s.width);
  const lastWidth = useRef(width);
  useEffect(() => {
    if (isPlaying && width < lastWidth.current) fitView(framing);
    lastWidth.current = width;
  }, [isPlaying, width, fitView]);
  const erase = () => {
    edit((file) => remove(file, chosen, edges.filter((e) => e.selected).map(outletOf)));
    select([]);
    setWires(new Set());
  };
  const selectAll = () => {
    leaveFileRow();
    select(nodes.map((n) => n.id));
  };
  const breakpoint = () => {
    for (const node of chosen) toggleBreakpoint({ file: path, node });
  };
  useKeys({ delete: erase, backspace: erase, escape: () => select([]), f: frame, f9: breakpoint, "+a": selectAll });

  return (
    <div className="editor">
      <div className="toolbar" role="toolbar" aria-label={`${noun}s`}>
        <Tool
          icon="plus"
          label={noun}
          wide
          className="outlined"
          onClick={(e) => add({ ...below(e.currentTarget), at: freeSpot() })}
        />
        <Tool
          icon="arrange"
          label="Arrange"
          wide
          onClick={() => {
            change(path, (file) => move(file, arranged(picture.nodes, picture.edges, { x: 0, y: 0 })));
            frame();
          }}
        />
        <Tool icon="fit" label="Frame" hint="F" wide onClick={frame} />
        <Tool
          icon="trash"
          label="Delete the selection"
          hint="Delete"
          disabled={chosen.size + wires.size === 0}
          onClick={erase}
        />
        <hr />
        <History path={path} />
      </div>
      <div ref={surface} className="canvas">
        <ReactFlow<CardNode>
          nodes={nodes}
          edges={edges}
          nodeTypes={nodeTypes}
          edgeTypes={edgeTypes}
          onNodesChange={onNodesChange}
          onEdgesChange={(changes) => setWires((now) => reselect(now, changes))}
          onConnectEnd={onConnectEnd}
          onPaneContextMenu={(e) => {
            e.preventDefault();
            add({ x: e.clientX, y: e.clientY, at: screenToFlowPosition({ x: e.clientX, y: e.clientY }) });
          }}
          onMoveEnd={(_, viewport) => void viewports.set(path, viewport)}
          defaultViewport={opening}
          fitView={!opening}
          fitViewOptions={framing}
          minZoom={0.1}
          panOnDrag={[1, 2]}
          selectionOnDrag
          selectionMode={SelectionMode.Partial}
          selectionKeyCode={null}
          multiSelectionKeyCode="Shift"
          deleteKeyCode={null}
          connectOnClick={false}
          zoomOnDoubleClick={false}
          attributionPosition="bottom-left"
        >
          <Grid gap={20} />
          {nodes.length > 0 && <Minimap nodes={picture.nodes} groupOf={groupOf} />}
        </ReactFlow>
      </div>
      <SidePanel>
        <section className="panel inspector scroll" aria-label="Inspector">
          {children}
        </section>
      </SidePanel>
    </div>
  );
}

export function Board(props: Props) {
  return (
    <ReactFlowProvider>
      <Canvas {...props} />
    </ReactFlowProvider>
  );
}
