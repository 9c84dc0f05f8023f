// Hands the pointer, the keyboard, the focus and dropped files to miniquad.

import { Fingers } from "./fingers.js";

/** miniquad's numbers for the buttons, by the browser's bit for each. */
const BUTTONS = new Map([[1, 0], [2, 1], [4, 2]]);
/** miniquad's bits for the modifiers. */
const [SHIFT, CTRL, ALT] = [1, 2, 4];
/** The pixels that one notch of a wheel scrolls, for each unit that a browser may count in: pixels, lines and pages. */
const PIXELS_PER_UNIT = [1, 100 / 3, 100];
/** A trackpad's pinch comes as a wheel with Ctrl, in steps that are this many times too small. */
const PINCH_GAIN = 6;
/** The keys that stay the browser's while Ctrl is down: to paste, to reload, and to reach its address bar and its tabs. */
const BROWSERS_SHORTCUTS = /^(v|r|l|t|w|\d|tab)$/;

/** @param {MouseEvent} event */
export function pixelOf(event) {
  return [event.clientX * devicePixelRatio, event.clientY * devicePixelRatio];
}

/** @param {KeyboardEvent} event */
function modifiersOf(event) {
  // AltGr, and Option on a Mac, only type.
  const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  return (event.shiftKey ? SHIFT : 0) | (isCommand ? CTRL : 0) | (event.altKey ? ALT : 0);
}

/** The game's side of the input. */
export class Controls {
  #exports;
  /** The modifiers of the last key that went down or up. */
  modifiers = 0;

  /** @param {WebAssembly.Exports} exports */
  constructor(exports) {
    this.#exports = exports;
  }

  /** @param {number[]} pixel */
  move(pixel) {
    this.#exports.mouse_move(...pixel);
  }

  /**
   * @param {number} bit The browser's bit for the button.
   * @param {boolean} isDown
   * @param {number[]} pixel
   */
  press(bit, isDown, pixel) {
    (isDown ? this.#exports.mouse_down : this.#exports.mouse_up)(...pixel, BUTTONS.get(bit));
  }

  /**
   * Turns the wheel with Ctrl down, which zooms.
   * @param {number} pixels
   */
  zoom(pixels) {
    const control = into_sapp_keycode("ControlLeft");
    const wasDown = this.modifiers & CTRL;
    if (!wasDown) this.#exports.key_down(control, this.modifiers | CTRL, false);
    this.#exports.mouse_wheel(0, Math.round(pixels));
    if (!wasDown) this.#exports.key_up(control, this.modifiers);
  }
}

function listenToPointer(exports, controls) {
  const fingers = new Fingers(controls);
  let buttons = 0;
  function follow(event) {
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") {
      fingers.follow(event);
      return;
    }
    for (const part of event.getCoalescedEvents?.() ?? []) controls.move(pixelOf(part));
    controls.move(pixelOf(event));
    // A second button comes as a move, so the buttons are compared whatever the event is.
    for (const bit of BUTTONS.keys()) {
      if ((buttons ^ event.buttons) & bit) controls.press(bit, Boolean(event.buttons & bit), pixelOf(event));
    }
    buttons = event.buttons;
  }
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) canvas.addEventListener(type, follow);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const [x, y] = [event.deltaX, event.deltaY].map((delta) => -delta * PIXELS_PER_UNIT[event.deltaMode]);
    if (event.ctrlKey && !(controls.modifiers & CTRL)) {
      controls.zoom(y * PINCH_GAIN);
    } else {
      exports.mouse_wheel(Math.round(x), Math.round(y));
    }
  }, { passive: false });
}

function listenToKeys(host, controls) {
  const { exports } = host;
  const codeOf = (event) => into_sapp_keycode(event.code.replace("Meta", "Control")) ?? 0;
  canvas.addEventListener("keydown", (event) => {
    controls.modifiers = modifiersOf(event);
    exports.key_down(codeOf(event), controls.modifiers, event.repeat);
    if ([...event.key].length === 1) exports.key_press(event.key.codePointAt(0));
    const isBrowsers = event.key === "F11" || (controls.modifiers & CTRL && BROWSERS_SHORTCUTS.test(event.key.toLowerCase()));
    if (!isBrowsers) event.preventDefault();
  });
  canvas.addEventListener("keyup", (event) => {
    controls.modifiers = modifiersOf(event);
    exports.key_up(codeOf(event), controls.modifiers);
  });
  addEventListener("paste", (event) => {
    exports.on_clipboard_paste(...copyIn(host, event.clipboardData.getData("text/plain")));
  });
}

/**
 * Copies text into memory that the program will own, and returns its address and its length.
 * @param {import("./host.js").Host} host
 * @param {string} text
 */
function copyIn(host, text) {
  const bytes = new TextEncoder().encode(text);
  const start = host.exports.allocate_vec_u8(bytes.length);
  host.bytesAt(start, bytes.length).set(bytes);
  return [start, bytes.length];
}

/**
 * @param {import("./host.js").Host} host
 * @param {import("./files-dialog.js").FilesDialog} files
 */
function listenToFiles(host, files) {
  files.open = async (chosen) => {
    for (const file of chosen) {
      // A folder cannot be read. It is handed over empty, so that the game says what it takes.
      const bytes = new Uint8Array(await file.arrayBuffer().catch(() => []));
      host.exports.on_files_dropped_start();
      host.exports.on_file_dropped(...copyIn(host, host.store.admit(file.name, bytes)), ...copyIn(host, ""));
      host.exports.on_files_dropped_finish();
    }
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    files.open([...event.dataTransfer.files]);
  });
}

/**
 * @param {import("./host.js").Host} host
 * @param {import("./files-dialog.js").FilesDialog} files
 * @param {() => void} runFrame
 */
export function listenToInput(host, files, runFrame) {
  const controls = new Controls(host.exports);
  listenToPointer(host.exports, controls);
  listenToKeys(host, controls);
  listenToFiles(host, files);

  const loseFocus = () => {
    controls.modifiers = 0;
    host.exports.focus(false);
  };
  canvas.addEventListener("blur", () => queueMicrotask(loseFocus));
  // The game saves when it loses the focus. A page that is going gets no more frames, so it is given one.
  const leave = () => {
    loseFocus();
    runFrame();
  };
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  addEventListener("beforeunload", leave);
  canvas.focus();
}
