// A press counts only for what was there when it began. Clicks and keys change the screen
// under the player's finger, and what appears must not take the rest of the same gesture.

/** Two presses of a key or two taps are one gesture if they come within this many milliseconds. */
const doubleWithin = 350;
/** Pixels between the taps of a double tap. */
const doubleNear = 24;

/** Milliseconds from the lifting of a pointer to its click. */
const clickWithin = 1000;

const confirmKeys = ["Enter", " "];

/** Returns the control that an event is aimed at, or null for the story itself. */
function controlOf(event: Event): Element | null {
  const target = event.target as Element;
  const control = target.closest("label, button") ?? target.closest("input, select");
  return control?.matches(".weft-next, .weft-more") ? null : control;
}

/** Presses that follow each other quickly. They all belong to what the first was aimed at. */
class Burst {
  private control: Element | null = null;

  /** Reports whether a press has strayed onto something else. */
  strays(control: Element | null, follows: boolean, held = false): boolean {
    const stray = follows && control !== this.control;
    // Someone who goes on pressing means to read on, but never to answer what they have not seen.
    if (!follows || (control === null && !held)) this.control = control;
    return stray;
  }
}

/** Stops stray presses before anything under `root` or `keyboard` hears them. */
export function guardPresses(root: HTMLElement, keyboard: HTMLElement, signal: AbortSignal): void {
  const options = { signal, capture: true };
  const stop = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  const clicks = new Burst();
  let down: { event: PointerEvent; control: Element | null; doubleTap: boolean } | undefined;
  let lifted = 0;
  const pointerUp = (event: PointerEvent) => {
    lifted = event.timeStamp;
  };
  const pointerDown = (event: PointerEvent) => {
    const last = down?.event;
    const doubleTap =
      event.pointerType === "touch" &&
      last !== undefined &&
      event.timeStamp - last.timeStamp < doubleWithin &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < doubleNear;
    down = { event, control: controlOf(event), doubleTap };
  };
  const click = (event: MouseEvent) => {
    // Keys and screen readers make clicks that no pointer has pressed for.
    if (event.detail === 0 || !down || event.timeStamp - lifted > clickWithin) return;
    const control = controlOf(event);
    if (control !== down.control || clicks.strays(control, event.detail > 1 || down.doubleTap)) stop(event);
  };
  root.addEventListener("pointerdown", pointerDown, options);
  window.addEventListener("pointerup", pointerUp, options);
  root.addEventListener("click", click, options);

  const keys = new Burst();
  let lastKey: KeyboardEvent | undefined;
  const keyDown = (event: KeyboardEvent) => {
    const quick = event.key === lastKey?.key && event.timeStamp - lastKey.timeStamp < doubleWithin;
    lastKey = event;
    if (confirmKeys.includes(event.key) && keys.strays(controlOf(event), quick || event.repeat, event.repeat)) {
      stop(event);
    }
  };
  keyboard.addEventListener("keydown", keyDown, options);
}
