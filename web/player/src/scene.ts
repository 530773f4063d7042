import { el } from "./dom";
import { hueOf, type Media } from "./media";
import { type Scene, shapeSize } from "./protocol";

/** Tinted copies of pictures to keep. */
const mostTints = 128;
const white = 0xffffff;

/** Draws a world's sprites and texts. The camera's whole frame is always in view, and a wider window sees more. */
export class SceneView {
  readonly element = el("canvas", { class: "weft-scene", role: "img" });
  private readonly context = this.element.getContext("2d") as CanvasRenderingContext2D;
  private readonly images = new Map<string, HTMLImageElement>();
  private readonly tints = new Map<string, HTMLCanvasElement>();
  private readonly resizing = new ResizeObserver(() => this.draw());
  private scene?: Scene;
  private font = "";
  private frame = { left: 0, top: 0, scale: 1 }; // in the canvas's own pixels

  constructor(private readonly media: Media) {
    this.element.hidden = true;
    this.resizing.observe(this.element);
  }

  show(scene: Scene | undefined): void {
    this.scene = scene;
    const empty = !scene?.shapes.length;
    if (this.element.hidden !== empty) this.element.hidden = empty;
    const label = scene?.items.flatMap((item) => item.text || []).join("\n") ?? "";
    if (label !== this.element.ariaLabel) this.element.ariaLabel = label;
    this.draw();
  }

  /** Returns where the pointer is in the camera's frame. */
  locate(event: MouseEvent): { x: number; y: number } {
    const box = this.element.getBoundingClientRect();
    const ratio = box.width ? this.element.width / box.width : 0;
    const { left, top, scale } = this.frame;
    return {
      x: ((event.clientX - box.left) * ratio - left) / scale,
      y: ((event.clientY - box.top) * ratio - top) / scale,
    };
  }

  /** Returns a small picture of the scene as a data address, if there is a scene. */
  thumbnail(): string | undefined {
    const { width, height, hidden } = this.element;
    if (hidden || !width || !height) return undefined;
    const small = el("canvas", { width: "256", height: "144" });
    const scale = Math.max(small.width / width, small.height / height);
    const [w, h] = [width * scale, height * scale];
    small.getContext("2d")?.drawImage(this.element, (small.width - w) / 2, (small.height - h) / 2, w, h);
    return small.toDataURL("image/webp", 0.6);
  }

  close(): void {
    this.resizing.disconnect();
  }

  private draw(): void {
    const { scene, element, context } = this;
    if (!scene || element.hidden || !element.isConnected) return;
    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.round(element.clientWidth * ratio), Math.round(element.clientHeight * ratio)];
    if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
    this.font ||= getComputedStyle(element).fontFamily;
    const scale = Math.min(width / scene.width, height / scene.height) || 1;
    this.frame = { left: (width - scene.width * scale) / 2, top: (height - scene.height * scale) / 2, scale };
    context.clearRect(0, 0, width, height);
    context.save();
    context.beginPath();
    context.rect(0, Math.round(this.frame.top), width, Math.round(scene.height * scale));
    context.clip();
    this.drawShapes(scene);
    context.restore();
  }

  /** Runs for every entity in every frame, so it allocates little and sets only the state that changes. */
  private drawShapes({ shapes, items }: Scene): void {
    const { context } = this;
    const { left, top, scale } = this.frame;
    let [lastColor, lastAlpha, turned] = [-1, 1, false];
    for (let i = 0; i < shapes.length; i += shapeSize) {
      const at = (field: number) => shapes[i + field] as number;
      const x = left + at(0) * scale;
      const y = top + at(1) * scale;
      const angle = at(2);
      const scaleX = at(3) * scale;
      const scaleY = at(4) * scale;
      const item = at(11) < 0 ? undefined : items[at(11)];
      if (at(9) !== lastColor) {
        lastColor = at(9);
        context.fillStyle = cssColor(lastColor);
      }
      if (at(10) !== lastAlpha) {
        lastAlpha = at(10);
        context.globalAlpha = lastAlpha;
      }
      if (!item && angle === 0) {
        if (turned) context.resetTransform();
        turned = false;
        const w = at(5) * scaleX;
        const h = at(6) * scaleY;
        context.fillRect(x - at(7) * w, y - at(8) * h, w, h);
        continue;
      }
      const sin = Math.sin(angle);
      const cos = Math.cos(angle);
      context.setTransform(cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x, y);
      turned = true;
      const box: Box = [-at(7) * at(5), -at(8) * at(6), at(5), at(6)];
      if (!item) context.fillRect(...box);
      else if (item.text) this.drawText(item.text, at(6), at(7));
      else this.drawPicture(item.name, item.file, lastColor, box);
    }
  }

  private drawText(text: string, size: number, pivot: number): void {
    const { context } = this;
    context.font = `600 ${size}px ${this.font}`;
    context.textAlign = pivot <= 0 ? "left" : pivot < 1 ? "center" : "right";
    context.textBaseline = "middle";
    text.split("\n").forEach((row, i) => {
      context.fillText(row, 0, i * size * 1.3);
    });
  }

  private drawPicture(name: string, file: string, color: number, box: Box): void {
    const { context } = this;
    const image = file ? this.image(file) : undefined;
    if (image && !(image.src && image.complete)) return;
    if (image?.naturalWidth) {
      context.drawImage(color === white ? image : this.tinted(image, color), ...box);
      return;
    }
    const [x, y, width, height] = box;
    context.save();
    context.fillStyle = `hsl(${hueOf(name)} 30% 35%)`;
    context.fillRect(...box);
    context.fillStyle = "#fff";
    context.font = `12px ${this.font}`;
    context.textAlign = "center";
    context.fillText(name.slice(name.lastIndexOf("/") + 1), x + width / 2, y + height / 2 + 4, Math.abs(width));
    context.restore();
  }

  private image(file: string): HTMLImageElement {
    let image = this.images.get(file);
    if (!image) {
      const loading = el("img");
      loading.addEventListener("load", () => this.draw());
      this.media.url(file, () => true).then((src) => loading.setAttribute("src", src), console.warn);
      image = loading;
      this.images.set(file, image);
    }
    return image;
  }

  private tinted(image: HTMLImageElement, color: number): HTMLCanvasElement {
    const key = `${color} ${image.src}`;
    let canvas = this.tints.get(key);
    if (!canvas) {
      const [width, height] = [image.naturalWidth, image.naturalHeight];
      canvas = Object.assign(el("canvas"), { width, height });
      const context = canvas.getContext("2d") as CanvasRenderingContext2D;
      context.fillStyle = cssColor(color);
      context.fillRect(0, 0, width, height);
      for (const operation of ["multiply", "destination-in"] as const) {
        context.globalCompositeOperation = operation;
        context.drawImage(image, 0, 0, width, height);
      }
      if (this.tints.size >= mostTints) this.tints.clear();
      this.tints.set(key, canvas);
    }
    return canvas;
  }
}

type Box = [x: number, y: number, width: number, height: number];

function cssColor(rgb: number): string {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}
