import { MOUSE, TOUCH, Vector2 } from "three";
import type { OrbitControls } from "three/addons/controls/OrbitControls.js";

const longestTap = 12; // CSS pixels; a finger always slips a little

interface Actions {
  tap(at: Vector2): void;
  slice(from: Vector2, to: Vector2): void;
}

/** Shares the pointers out. The left button or one finger taps and slices, and the right button or two fingers turn the view. */
export class Gestures {
  readonly #orbit: OrbitControls;
  #looking = false;
  #stroke: { pointer: number; start: Vector2 } | undefined;

  constructor(canvas: HTMLElement, trail: HTMLElement, orbit: OrbitControls, actions: Actions) {
    this.#orbit = orbit;
    const placeOf = (event: PointerEvent) => new Vector2(event.clientX, event.clientY);
    const end = () => {
      this.#stroke = undefined;
      trail.classList.remove("held");
    };

    // Otherwise the browser takes a quick swipe for a fling, and spends the next tap on stopping that.
    canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    canvas.addEventListener("pointerdown", (event) => {
      end(); // a second finger makes it a turn of the view
      if (!this.#looking && event.isPrimary && event.button === 0) this.#stroke = { pointer: event.pointerId, start: placeOf(event) };
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerId !== this.#stroke?.pointer) return;
      const { start } = this.#stroke;
      const sweep = placeOf(event).sub(start);
      trail.classList.toggle("held", sweep.length() > longestTap);
      trail.style.width = `${sweep.length()}px`;
      trail.style.transform = `translate(${start.x}px, ${start.y}px) rotate(${sweep.angle()}rad)`;
    });
    canvas.addEventListener("pointerup", (event) => {
      if (event.pointerId !== this.#stroke?.pointer) return;
      const [from, to] = [this.#stroke.start, placeOf(event)];
      end();
      if (from.distanceTo(to) > longestTap) actions.slice(from, to);
      else actions.tap(from);
    });
    canvas.addEventListener("pointercancel", end);
  }

  /** Lets the left button and one finger turn the view, in place of doing harm. */
  setLooking(looking: boolean): void {
    this.#looking = looking;
    this.#orbit.mouseButtons = { LEFT: looking ? MOUSE.ROTATE : null, MIDDLE: MOUSE.DOLLY, RIGHT: MOUSE.ROTATE };
    this.#orbit.touches = { ONE: looking ? TOUCH.ROTATE : null, TWO: TOUCH.DOLLY_ROTATE };
  }
}
