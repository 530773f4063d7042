// React Flow's own background is painted again at every step of a pan, and the browser then sorts the whole page into layers again.
import { useStore } from "@xyflow/react";

const cellsInBold = 8;

/** Lines that are painted once for a zoom, and slid. */
export function Grid({ gap }: { gap: number }) {
  const [x, y, zoom] = useStore((s) => s.transform);
  const fine = gap * zoom;
  const bold = fine * cellsInBold;
  const style = {
    inset: -bold,
    backgroundSize: [bold, bold, fine, fine].map((size) => `${size}px ${size}px`).join(),
    transform: `translate(${Math.round(x % bold)}px, ${Math.round(y % bold)}px)`,
  };
  return <div className="grid" style={style} />;
}
