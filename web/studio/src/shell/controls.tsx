// The small parts that every panel is made of.
import { type ComponentProps, type ReactNode, useEffect, useState } from "react";
import { createPortal } from "react-dom";

const icons = {
  logo: "M1 4c3 0 1 8 4 8s0-8 3-8 0 8 3 8 1-8 4-8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  save: "M3 2.5h8l2.5 2.5v8.5h-11v-11zM5 2.5v3.5h5v-3.5M5 13.5v-4.5h6v4.5",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H9",
  arrange: "M1.5 6.5h4v3h-4zM10.5 2.5h4v3h-4zM10.5 10.5h4v3h-4zM5.5 8H8M10.5 4H8v8h2.5",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  play: "M4.5 2.5v11l9-5.5z",
  pause: "M5 3v10M11 3v10",
  stop: "M3.5 3.5h9v9h-9z",
  resume: "M3 3v10M6.5 3v10l7-5z",
  over: "M2 9a6 6 0 0111.5-2M14 3v4h-4M8 12v.5",
  into: "M8 1.5v8M5 6.5l3 3 3-3M8 13.5v.5",
  out: "M8 10V2M5 5l3-3 3 3M8 13.5v.5",
  tick: "M3 3v10l7-5zM13 3v10",
  graph: "M1.5 2.5h5v4h-5zM9.5 9.5h5v4h-5zM6.5 4.5c3 0 0 7 3 7",
  scene: "M8 1.5l5.5 3v7l-5.5 3-5.5-3v-7zM2.5 4.5L8 7.5l5.5-3M8 7.5v7",
  text: "M2.5 3h11v8h-6l-3 2.5V11h-2zM5.5 6h5M5.5 8.3h3",
  file: "M4 1.5h5.5l3 3v10H4zM9.5 1.5v3h3",
  folder: "M1.5 3.5h5L8 5h6.5v8h-13z",
  map: "M1.5 4l4-1.5 5 1.5 4-1.5V12l-4 1.5-5-1.5-4 1.5zM5.5 2.5V12M10.5 4v9.5",
  rename: "M3 13l.7-3L11 2.7 13.3 5 6 12.3z",
  copy: "M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  settings: "M2 4.5h12M2 11.5h12M5.5 2.5v4M10.5 9.5v4",
  export: "M8 10V2M5 5l3-3 3 3M2.5 9.5v4h11v-4",
  picture: "M2 3h12v10H2zM2 11l4-4 3 3 2-2 3 3M11 5.5v.2",
  sound: "M2.5 6h2.5l3.5-3v10L5 10H2.5zM11 5.5a3.5 3.5 0 010 5",
  prefab: "M8 1.5l5.5 3v7l-5.5 3-5.5-3v-7zM8 6v4M6 8h4",
  machine: "M4 2a2 2 0 100 4 2 2 0 000-4zM12 10a2 2 0 100 4 2 2 0 000-4zM6 4h6v6M10 12H4V6",
  comment: "M2 2.5h12v11H2zM2 6h12",
  trash: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 2v12M8 5l4-1M8 8l5.5-1.5M8 11l5.5-1.5",
  error: "M8 2a6 6 0 100 12A6 6 0 008 2zM6 6l4 4M10 6l-4 4",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.4v.2",
  event: "M8 1.5L14.5 8 8 14.5 1.5 8zM6.8 5.8L9.2 8l-2.4 2.2",
  flow: "M2 8h4c2 0 2-4 4-4h4M6 8c2 0 2 4 4 4h4",
  verb: "M11.5 2.5C8 1.5 8.5 5 8 8s0 6.5-3.5 5.5M5.5 6.5H11",
  value: "M4.5 5h7a3 3 0 010 6h-7a3 3 0 010-6z",
};

export type IconName = keyof typeof icons;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={icons[name]} />
    </svg>
  );
}

/** A button with an icon. Its label is shown only if it is `wide`. */
export function Tool({
  icon,
  label,
  hint,
  wide,
  ...rest
}: { icon: IconName; label: string; hint?: string; wide?: boolean } & ComponentProps<"button">) {
  return (
    <button type="button" aria-label={label} title={hint ? `${label} (${hint})` : label} {...rest}>
      <Icon name={icon} />
      {wide && label}
    </button>
  );
}

/** Puts an editor's own panel in the sidebar, under the content browser. */
export function SidePanel({ children }: { children: ReactNode }) {
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  useEffect(() => setSlot(document.getElementById("side-panel")), []);
  return slot && createPortal(children, slot);
}

/** A small menu at a point of the window. */
export function Popup({ x, y, close, children }: { x: number; y: number; close(): void; children: ReactNode }) {
  useEffect(() => {
    const outside = (e: PointerEvent) => (e.target as Element).closest(".popup") || close();
    const leave = (e: KeyboardEvent) => e.key === "Escape" && close();
    addEventListener("pointerdown", outside, true);
    addEventListener("keydown", leave, true);
    return () => {
      removeEventListener("pointerdown", outside, true);
      removeEventListener("keydown", leave, true);
    };
  }, [close]);
  const place = (popup: HTMLElement | null) => {
    if (!popup) return;
    popup.style.left = `${Math.max(0, Math.min(x, innerWidth - popup.offsetWidth - 8))}px`;
    popup.style.top = `${Math.max(0, Math.min(y, innerHeight - popup.offsetHeight - 8))}px`;
    if (!popup.contains(document.activeElement)) popup.querySelector<HTMLElement>("input, button")?.focus();
  };
  return createPortal(
    <div className="popup" ref={place}>
      {children}
    </div>,
    document.body,
  );
}

export interface MenuRequest {
  x: number;
  y: number;
  items: [label: string, run: () => void][];
}

export function Menu({ x, y, items, close }: MenuRequest & { close(): void }) {
  return (
    <Popup x={x} y={y} close={close}>
      <div role="menu">
        {items.map(([label, run]) => (
          <button
            key={label}
            type="button"
            role="menuitem"
            onClick={() => {
              close();
              run();
            }}
          >
            {label}
          </button>
        ))}
      </div>
    </Popup>
  );
}

export function below(button: Element) {
  const { left, bottom } = button.getBoundingClientRect();
  return { x: left, y: bottom + 4 };
}

export const count = (n: number, one: string, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

export function Search({ label, text, change }: { label: string; text: string; change(text: string): void }) {
  return (
    <input type="search" aria-label={label} placeholder={label} value={text} onChange={(e) => change(e.target.value)} />
  );
}
