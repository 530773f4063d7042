import { Background, Handle, type NodeProps, Position, ReactFlow, type Viewport } from "@xyflow/react";
import { memo, useEffect, useMemo, useState } from "react";
import { create } from "zustand";
import { show, useDocuments } from "../documents";
import { Minimap } from "../graph/Minimap";
import { WireView } from "../graph/WireView";
import { play, toggleBreakpoint } from "../play/store";
import { isDialogueText, useProject } from "../project";
import type { Place, StoryMap } from "../protocol";
import { count, Icon, Menu, type MenuRequest, Tool } from "../shell/controls";
import { Choice } from "../shell/fields";
import { attempt } from "../shell/notices";
import { listen, request } from "../socket";
import { Findings } from "./Findings";
import { type Card, entryTop, hasText, pictureOf, rowTop } from "./passages";

/** The map outlasts its tab being hidden, so that following a passage to its source does not cost a search. */
const useMap = create<{ map?: StoryMap; stale: boolean; script?: string; edition: number }>(() => ({
  stale: true,
  edition: 0,
}));

/** Where each script was last looked at. */
const viewports = new Map<string, Viewport>();

const outdate = () => useMap.setState((now) => ({ stale: true, edition: now.edition + 1 }));

listen("changed", outdate);
listen("connected", outdate);
useDocuments.subscribe(({ docs }, before) => {
  const edited = (path: string) =>
    docs[path]?.value !== before.docs[path]?.value && (docs[path]?.dirty || before.docs[path]?.dirty);
  if (docs !== before.docs && Object.keys(before.docs).some(edited)) outdate();
});

function groupOf({ data: { passage, foreign } }: Pick<Card, "data">): string {
  if (foreign) return "group-Graphs";
  if (passage.start) return "group-Events";
  return passage.lines + passage.options === 0 ? "group-Flow" : "group-Actions";
}

function titleOf({ passage: p, foreign }: Card["data"]): string {
  if (foreign) return p.label ? `${p.script}#${p.label}` : p.script;
  if (p.label || p.start) return p.label || p.script;
  return isDialogueText(p.file ?? "") ? `Line ${p.line}` : `Node ${p.node}`;
}

const CardView = memo(function CardView({ data }: NodeProps<Card>) {
  const { passage: p, links, foreign, missed } = data;
  const total = p.lines + p.options;
  const searched = missed !== "" && total > 0 && !foreign;
  const size = [
    p.lines && count(p.lines, "line"),
    p.options && count(p.options, "option"),
    p.leaves && "leaves",
  ].filter(Boolean);
  return (
    <div
      className={`node card ${groupOf({ data })} ${searched && p.shown === 0 ? "unreached" : ""} ${p.problems ? "error" : ""}`}
    >
      <header>
        <Icon name={foreign ? "map" : total > 0 ? "text" : "flow"} />
        <b>{titleOf(data)}</b>
        <small>{foreign ? "another script" : size.join(" · ") || "junction"}</small>
      </header>
      {hasText(data) && <p title={p.text}>{p.text}</p>}
      <Handle
        id="in"
        type="target"
        position={Position.Left}
        className="pin"
        style={{ top: entryTop }}
        isConnectable={false}
      />
      {[...links.entries()].map(([row, link]) => (
        <div key={row} className={`way way-${link.kind} ${link.missed ? "missed" : ""}`} title={link.text}>
          {link.text || link.kind}
          <Handle
            id={String(row)}
            type="source"
            position={Position.Right}
            className={`pin type-${link.kind} ${link.to < 0 ? "" : "wired"}`}
            style={{ top: rowTop(data, row) }}
            isConnectable={false}
          />
        </div>
      ))}
      {searched && (
        <span className={`coverage ${p.shown === total ? "whole" : ""}`}>
          {p.shown === 0 ? missed : `${p.shown} of ${total} shown`}
          {p.ending && " · ending"}
          {p.problems ? ` · ${count(p.problems, "problem")}` : ""}
        </span>
      )}
    </div>
  );
});

const nodeTypes = { card: CardView };
const edgeTypes = { wire: WireView };

const placeOf = ({ data: { passage } }: Card) => ({ file: passage.file ?? "", line: passage.line, node: passage.node });

/** An export may be all on one line, so its nodes go by name. */
function breakpointOf(card: Card): Place {
  const { file, line, node } = placeOf(card);
  return isDialogueText(file) ? { file, line } : { file, node };
}

export function StoryMapView() {
  const { map, stale, edition, script: chosen } = useMap();
  const connected = useProject((s) => s.connected);
  const [searching, setSearching] = useState(false);
  const [menu, setMenu] = useState<MenuRequest>();
  useEffect(() => {
    if (stale && connected) attempt(fetchMap("map", edition));
  }, [stale, connected, edition]);
  const scripts = useMemo(() => [...new Set(map?.passages.map((p) => p.script))], [map]);
  const script = [chosen, map?.start].find((name) => name && scripts.includes(name)) ?? scripts[0] ?? "";
  const picture = useMemo(() => map && pictureOf(map, script), [map, script]);
  if (!map || !picture) return <div className="editor" />;
  if (scripts.length === 0) {
    return (
      <div className="empty">
        <Icon name="map" />
        <h2>There is no story to draw</h2>
        <p>The map shows dialogue and StoryFlow scripts.</p>
      </div>
    );
  }
  const search = () => {
    setSearching(true);
    attempt(fetchMap("coverage", edition).finally(() => setSearching(false)));
  };
  // A script opens on its beginning, at a size that can be read.
  const { x = 0, y = 0 } = picture.nodes.find(({ data }) => data.passage.start && !data.foreign)?.position ?? {};
  const opening = viewports.get(script) ?? { x: 40 - x, y: 60 - y, zoom: 1 };
  return (
    <div className="editor">
      <div className="toolbar" role="toolbar" aria-label="Story map">
        <Choice label="Script" value={script} choices={scripts} commit={(script) => useMap.setState({ script })} />
        <Tool
          icon="flow"
          label={searching ? "Searching…" : "Show coverage"}
          wide
          disabled={searching}
          onClick={search}
        />
        <span className="spring" />
        <small>{map.summary || "Click a passage to see its source."}</small>
      </div>
      <div className="scene">
        <div className="canvas">
          <ReactFlow<Card>
            key={script}
            {...picture}
            nodeTypes={nodeTypes}
            edgeTypes={edgeTypes}
            nodesDraggable={false}
            elementsSelectable={false}
            onNodeClick={(_, card) =>
              card.data.foreign ? useMap.setState({ script: card.data.passage.script }) : show(placeOf(card))
            }
            onNodeContextMenu={(e, card) => {
              e.preventDefault();
              setMenu({
                x: e.clientX,
                y: e.clientY,
                items: [
                  ["Show the source", () => show(placeOf(card))],
                  ["Play from here", () => play(placeOf(card))],
                  ["Toggle breakpoint", () => toggleBreakpoint(breakpointOf(card))],
                ],
              });
            }}
            defaultViewport={opening}
            onMoveEnd={(_, viewport) => void viewports.set(script, viewport)}
            minZoom={0.05}
            onlyRenderVisibleElements={picture.nodes.length > 150}
            attributionPosition="bottom-left"
          >
            <Background className="grid-bold" gap={24} size={2} />
            <Minimap<Card> nodes={picture.nodes} groupOf={groupOf} />
          </ReactFlow>
        </div>
        {map.coverage && <Findings coverage={map.coverage} />}
      </div>
      {menu && <Menu {...menu} close={() => setMenu(undefined)} />}
    </div>
  );
}

async function fetchMap(op: "map" | "coverage", edition: number) {
  const map = await request(op, {});
  if (useMap.getState().edition === edition) useMap.setState({ map, stale: false });
}
