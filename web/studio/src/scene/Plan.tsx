// A scene or prefab as the player draws it, to pick and move its entities by. The server says where each one is.
import { type DragEvent, type PointerEvent, useCallback, useState, type WheelEvent } from "react";
import type { Plan as Drawn, Figure, Spawned } from "../analysis";
import { pathType } from "../files/ContentBrowser";
import type { Point } from "../graph/model";
import { assetUrl } from "../protocol";

const colorOf = (rgb: number) => `#${rgb.toString(16).padStart(6, "0")}`;
const white = 0xffffff;

/** Multiplies a picture by a colour. */
function Tint({ rgb }: { rgb: number }) {
  const [r, g, b] = [16, 8, 0].map((shift) => ((rgb >> shift) & 255) / 255);
  return (
    <filter id={`tint-${rgb}`} colorInterpolationFilters="sRGB">
      <feColorMatrix values={`${r} 0 0 0 0 0 ${g} 0 0 0 0 0 ${b} 0 0 0 0 0 1 0`} />
    </filter>
  );
}

function FigureView({ figure: f }: { figure: Figure }) {
  const transform = `translate(${f.x} ${f.y}) rotate(${(f.angle * 180) / Math.PI}) scale(${f.scaleX} ${f.scaleY})`;
  if (f.text) {
    const anchor = f.pivotX <= 0 ? "start" : f.pivotX < 1 ? "middle" : "end";
    return [...f.text.split("\n").entries()].map(([row, line]) => (
      <text
        key={row}
        className="label"
        transform={transform}
        y={row * f.height * 1.3}
        fontSize={f.height}
        textAnchor={anchor}
        fill={colorOf(f.rgb)}
        opacity={f.alpha}
      >
        {line}
      </text>
    ));
  }
  const box = { transform, x: -f.pivotX * f.width, y: -f.pivotY * f.height, width: f.width, height: f.height };
  const filter = f.rgb === white ? undefined : `url(#tint-${f.rgb})`;
  return (
    <>
      {f.picture && (
        <image {...box} href={assetUrl(f.picture)} preserveAspectRatio="none" opacity={f.alpha} filter={filter} />
      )}
      <rect {...box} fill={f.picture ? "transparent" : colorOf(f.rgb)} fillOpacity={f.alpha} />
    </>
  );
}

/** The entities whose names would cover no other. The rest show theirs when pointed at. */
function withRoomForName(entities: Spawned[], unit: number): Set<Spawned> {
  const most = 100;
  const placed: Spawned[] = [];
  const clash = (a: Spawned, b: Spawned) =>
    Math.abs(a.pose.y - b.pose.y) < 14 * unit &&
    Math.abs(a.pose.x - b.pose.x) < 3.4 * unit * (a.name.length + b.name.length);
  for (const e of entities) if (placed.length < most && !placed.some((other) => clash(e, other))) placed.push(e);
  return new Set(placed);
}

/** The middle and the half size of what shows the camera's view and every entity. */
function framing({ view, entities }: Drawn) {
  const span = (axis: "x" | "y", size: number) => {
    const from = entities.reduce((least, e) => Math.min(least, e.pose[axis]), view[axis]);
    const to = entities.reduce((most, e) => Math.max(most, e.pose[axis]), view[axis] + size);
    return { middle: (from + to) / 2, half: 0.55 * (to - from) };
  };
  const [across, down] = [span("x", view.width), span("y", view.height)];
  return { x: across.middle, y: down.middle, halfWidth: across.half, halfHeight: down.half };
}

interface Props {
  plan: Drawn;
  /** The id of the selected entity, and those of all that moves with it. */
  selected?: string;
  carried: Set<string>;
  select(owner: string): void;
  move(owner: string, by: Point): void;
  /** A file was dragged here from the content browser. */
  drop(path: string, at: Point): void;
}

function pointOf(e: PointerEvent<Element> | DragEvent<Element> | WheelEvent<Element>): Point {
  const matrix = e.currentTarget.closest("svg")?.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(e.clientX, e.clientY).matrixTransform(matrix);
  return { x: Math.round(x), y: Math.round(y) };
}

/** Panning with the right or middle button, and zooming with the wheel. Until then the whole plan is in view. */
function useWindow(plan: Drawn) {
  const [chosen, setChosen] = useState<ReturnType<typeof framing>>();
  const [room, setRoom] = useState({ width: 800, height: 600 });
  const watchSize = useCallback((svg: SVGSVGElement) => {
    const observer = new ResizeObserver(() => setRoom({ width: svg.clientWidth || 1, height: svg.clientHeight || 1 }));
    observer.observe(svg.parentElement as HTMLElement);
    return () => observer.disconnect();
  }, []);
  const now = chosen ?? framing(plan);
  const { x, y, halfWidth, halfHeight } = now;
  // One pixel of the screen, so that names and dots are the same size at any zoom.
  const unit = 2 * Math.max(halfWidth / room.width, halfHeight / room.height);
  const zoom = (e: WheelEvent<Element>) => {
    const [at, by] = [pointOf(e), 2 ** (e.deltaY / 500)];
    setChosen({
      x: at.x + (x - at.x) * by,
      y: at.y + (y - at.y) * by,
      halfWidth: halfWidth * by,
      halfHeight: halfHeight * by,
    });
  };
  const pan = (e: PointerEvent) => setChosen({ ...now, x: x - e.movementX * unit, y: y - e.movementY * unit });
  return {
    watchSize,
    unit,
    zoom,
    pan,
    viewBox: `${x - halfWidth} ${y - halfHeight} ${2 * halfWidth} ${2 * halfHeight}`,
  };
}

export function Plan({ plan, selected, carried, select, move, drop }: Props) {
  // An entity that was let go stays where it is until the server has drawn the plan again.
  const [drag, setDrag] = useState<{ owner: string; start: Point; by: Point; releasedOn?: Drawn }>();
  if (drag?.releasedOn && drag.releasedOn !== plan) setDrag(undefined);
  const { watchSize, unit, zoom, pan, viewBox } = useWindow(plan);
  const named = withRoomForName(plan.entities, unit);
  const follow = (e: PointerEvent<Element>) => {
    const { x, y } = pointOf(e);
    if (e.buttons > 1) pan(e);
    else if (drag && !drag.releasedOn) setDrag({ ...drag, by: { x: x - drag.start.x, y: y - drag.start.y } });
  };
  const release = () => {
    if (!drag || drag.releasedOn || Math.hypot(drag.by.x, drag.by.y) <= 2 * unit) return setDrag(undefined);
    move(drag.owner, drag.by);
    setDrag({ ...drag, releasedOn: plan });
  };
  const grip = ({ owner, name }: Spawned) => ({
    className: owner === selected ? "selected" : "",
    "data-entity": name,
    transform: drag && carried.has(owner) ? `translate(${drag.by.x} ${drag.by.y})` : undefined,
    onPointerDown(e: PointerEvent<Element>) {
      if (e.button !== 0) return;
      e.currentTarget.setPointerCapture(e.pointerId);
      select(owner);
      setDrag({ owner, start: pointOf(e), by: { x: 0, y: 0 } });
    },
  });
  return (
    <svg
      ref={watchSize}
      className="plan"
      viewBox={viewBox}
      aria-label="Plan of the scene"
      onPointerMove={follow}
      onPointerUp={release}
      onWheel={zoom}
      onContextMenu={(e) => e.preventDefault()}
      onDragOver={(e) => e.preventDefault()}
      onDrop={(e) => drop(e.dataTransfer.getData(pathType), pointOf(e))}
    >
      {[...new Set(plan.figures.filter((f) => f.picture).map((f) => f.rgb))].map((rgb) => (
        <Tint key={rgb} rgb={rgb} />
      ))}
      <rect className="camera" {...plan.view} />
      {[...plan.figures.entries()].map(([i, figure]) => (
        <g key={i} {...grip(plan.entities[figure.entity] as Spawned)}>
          <FigureView figure={figure} />
        </g>
      ))}
      {[...plan.entities.entries()].map(([i, entity]) => (
        <g key={i} {...grip(entity)}>
          <circle cx={entity.pose.x} cy={entity.pose.y} r={4 * unit} />
          <text
            x={entity.pose.x}
            y={entity.pose.y - 9 * unit}
            className={`name ${named.has(entity) ? "" : "crowded"}`}
            fontSize={11 * unit}
          >
            {entity.name}
          </text>
        </g>
      ))}
    </svg>
  );
}
