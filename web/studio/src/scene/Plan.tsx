// A plan of where a scene's entities are, to pick and move them by. The player shows how they look.
import { type PointerEvent, useCallback, useState } from "react";
import { type Json, numberOf, objectOf, textOf } from "../json";
import { pathOf } from "../project";
import { assetUrl } from "../protocol";
import { componentOf, dataOf, type Entity, positionOf, positionPath } from "./model";

interface Mark {
  entity: Entity;
  x: number;
  y: number;
  width: number;
  height: number;
}

function marksOf(entities: Entity[]): Mark[] {
  const places = new Map<Entity, { x: number; y: number }>();
  return entities.flatMap((entity) => {
    const { json, parent } = entity;
    const above = (parent && places.get(parent)) ?? { x: 0, y: 0 };
    const at = { x: above.x + positionOf(json).x, y: above.y - positionOf(json).y };
    places.set(entity, at);
    const size = componentOf(json, "Sprite") ? objectOf(dataOf(json, "Sprite").size) : { x: 0, y: 0 };
    const scale = objectOf(dataOf(json, "Transform").scale);
    const extent = (axis: string) => Math.abs(numberOf(size[axis], 100) * numberOf(scale[axis], 1));
    return positionPath(json) ? { entity, ...at, width: extent("x"), height: extent("y") } : [];
  });
}

function fillOf(color: Json | undefined): string {
  const [r, g, b] = ["r", "g", "b"].map((part) => numberOf(objectOf(color)[part], 1) * 255);
  return `rgb(${r} ${g} ${b})`;
}

/** The entities whose names would cover no other. The rest show theirs when pointed at. */
function withRoomForName(marks: Mark[], unit: number): Set<Entity> {
  const most = 100;
  const placed: Mark[] = [];
  const clash = (a: Mark, b: Mark) =>
    Math.abs(a.y - a.height / 2 - b.y + b.height / 2) < 14 * unit &&
    Math.abs(a.x - b.x) < 3.4 * unit * (a.entity.name.length + b.entity.name.length);
  for (const mark of marks) if (placed.length < most && !placed.some((other) => clash(mark, other))) placed.push(mark);
  return new Set(placed.map((mark) => mark.entity));
}

interface Props {
  entities: Entity[];
  selected?: number;
  select(index: number): void;
  move(entity: Entity, by: { x: number; y: number }): void;
}

export function Plan({ entities, selected, select, move }: Props) {
  const [drag, setDrag] = useState<{ entity: Entity; startX: number; startY: number; x: number; y: number }>();
  const [room, setRoom] = useState({ width: 800, height: 600 });
  const watchSize = useCallback((plan: SVGSVGElement) => {
    const observer = new ResizeObserver(() =>
      setRoom({ width: plan.clientWidth || 1, height: plan.clientHeight || 1 }),
    );
    observer.observe(plan.parentElement as HTMLElement);
    return () => observer.disconnect();
  }, []);
  const marks = marksOf(entities).sort((a, b) => b.width * b.height - a.width * a.height);
  const reach = (size: (m: Mark) => number, least: number) =>
    1.1 * marks.reduce((most, m) => Math.max(most, size(m)), least);
  const halfWidth = reach((m) => Math.abs(m.x) + m.width / 2, 400);
  const halfHeight = reach((m) => Math.abs(m.y) + m.height / 2, 300);
  // One pixel of the screen, so that names and dots are the same size in any window.
  const unit = 2 * Math.max(halfWidth / room.width, halfHeight / room.height);
  const named = withRoomForName(marks, unit);
  const follow = (e: PointerEvent<SVGSVGElement>) => {
    const scale = e.currentTarget.getScreenCTM()?.a ?? 1;
    if (drag)
      setDrag({
        ...drag,
        x: Math.round((e.clientX - drag.startX) / scale),
        y: Math.round((e.clientY - drag.startY) / scale),
      });
  };
  const release = () => {
    if (drag && Math.hypot(drag.x, drag.y) > 2 * unit) move(drag.entity, { x: drag.x, y: -drag.y });
    setDrag(undefined);
  };
  return (
    <svg
      ref={watchSize}
      className="plan"
      viewBox={`${-halfWidth} ${-halfHeight} ${2 * halfWidth} ${2 * halfHeight}`}
      aria-label="Plan of the scene"
      onPointerMove={follow}
      onPointerUp={release}
    >
      <path className="axes" d={`M${-9 * halfWidth} 0H${9 * halfWidth}M0 ${-9 * halfHeight}V${9 * halfHeight}`} />
      {marks.map(({ entity, x, y, width, height }) => {
        const sprite = dataOf(entity.json, "Sprite");
        const texture = pathOf(textOf(sprite.texture));
        const box = { x: -width / 2, y: -height / 2, width, height };
        const by = drag?.entity === entity ? drag : { x: 0, y: 0 };
        return (
          <g
            key={entity.index}
            className={entity.index === selected ? "selected" : ""}
            transform={`translate(${x + by.x} ${y + by.y})`}
            onPointerDown={(e) => {
              e.currentTarget.setPointerCapture(e.pointerId);
              select(entity.index);
              setDrag({ entity, startX: e.clientX, startY: e.clientY, x: 0, y: 0 });
            }}
          >
            {texture && <image {...box} href={assetUrl(texture)} preserveAspectRatio="none" />}
            {width * height > 0 ? (
              <rect {...box} fill={texture ? "transparent" : fillOf(sprite.color)} />
            ) : (
              <circle r={5 * unit} />
            )}
            <text y={-height / 2 - 10 * unit} className={named.has(entity) ? "" : "crowded"} fontSize={11 * unit}>
              {entity.name}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
