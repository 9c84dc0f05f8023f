// Makes a mouse of a touch screen. One finger is the left button. Two drag with the middle one, and zoom as they pinch.

import { pixelOf } from "./input.js";

const [LEFT, MIDDLE] = [1, 4];
/** A first finger waits this many milliseconds for a second, so that a pinch paints nothing. */
const PATIENCE = 120;
/** The pixels of wheel that double the zoom. They match `ZOOM_STEP` in src/app/view/steering.rs. */
const PIXELS_PER_DOUBLING = 264;

export class Fingers {
  #controls;
  /** The pixel of each finger that is down, by its id. */
  #pixels = new Map();
  /** While a first finger waits, these are its timer and the pixels that it has passed. */
  #waiting;
  /** The button that is down, if any, and where it last was. */
  #button;
  #pixel;
  /** The zoom of the pinch so far, in pixels of wheel, from a distance of 1. */
  #zoom;

  /** @param {import("./input.js").Controls} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  /** @param {PointerEvent} event */
  follow(event) {
    if (event.type === "pointerdown") {
      this.#pixels.set(event.pointerId, pixelOf(event));
      this.#land(pixelOf(event));
    } else if (event.type === "pointermove") {
      this.#pixels.set(event.pointerId, pixelOf(event));
      this.#move(pixelOf(event));
    } else {
      this.#pixels.delete(event.pointerId);
      this.#startPainting();
      this.#release();
    }
  }

  #land(pixel) {
    if (this.#pixels.size === 1) {
      this.#waiting = { timer: setTimeout(() => this.#startPainting(), PATIENCE), path: [pixel] };
      return;
    }
    clearTimeout(this.#waiting?.timer);
    this.#waiting = undefined;
    this.#release();
    const { middle, zoom } = this.#pinch();
    this.#zoom = zoom;
    this.#press(MIDDLE, middle);
  }

  #move(pixel) {
    if (this.#waiting) {
      this.#waiting.path.push(pixel);
    } else if (this.#button === LEFT) {
      this.#moveTo(pixel);
    } else if (this.#button === MIDDLE) {
      // Each finger's move comes by itself, and only the two together say how far apart they are.
      requestAnimationFrame(() => this.#followPinch());
    }
  }

  #followPinch() {
    if (this.#button !== MIDDLE) return;
    const { middle, zoom } = this.#pinch();
    this.#moveTo(middle);
    this.#controls.zoom(zoom - this.#zoom);
    this.#zoom = zoom;
  }

  #pinch() {
    const [[x1, y1], [x2, y2]] = this.#pixels.values();
    const zoom = Math.round(PIXELS_PER_DOUBLING * Math.log2(Math.max(1, Math.hypot(x2 - x1, y2 - y1))));
    return { middle: [(x1 + x2) / 2, (y1 + y2) / 2], zoom };
  }

  #startPainting() {
    if (!this.#waiting) return;
    const { timer, path } = this.#waiting;
    clearTimeout(timer);
    this.#waiting = undefined;
    this.#press(LEFT, path[0]);
    for (const pixel of path) this.#moveTo(pixel);
  }

  #moveTo(pixel) {
    this.#pixel = pixel;
    this.#controls.move(pixel);
  }

  #press(button, pixel) {
    this.#button = button;
    this.#moveTo(pixel);
    this.#controls.press(button, true, pixel);
  }

  #release() {
    if (this.#button) this.#controls.press(this.#button, false, this.#pixel);
    this.#button = undefined;
  }
}
