// miniquad's functions for WebGL and for its window, which gl.js puts in `importObject`, with a few of ours in their place.

import { listenToInput } from "./input.js";

export function hasWebGl2() {
  return canvas.getContext("webgl2", { alpha: false, antialias: false }) !== null;
}

/**
 * @param {import("./host.js").Host} host
 * @param {import("./files-dialog.js").FilesDialog} files
 * @param {(error: Error) => void} onCrash
 * @returns {Record<string, Function>}
 */
export function graphicsFunctions(host, files, onCrash) {
  let hasCrashed = false;
  function runFrame() {
    if (hasCrashed) return;
    try {
      resize(canvas, host.exports.resize);
      host.exports.frame();
    } catch (error) {
      hasCrashed = true;
      onCrash(error);
    }
  }
  function animate() {
    runFrame();
    requestAnimationFrame(animate);
  }

  return {
    ...importObject.env,

    init_webgl(version) {
      wasm_exports = host.exports;
      wasm_memory = host.exports.memory;
      importObject.env.init_webgl(version);
    },

    // miniquad's own listeners know nothing of keyboard layouts, pinching, or a drag that leaves the page.
    run_animation_loop() {
      listenToInput(host, files, runFrame);
      canvas.addEventListener("webglcontextlost", () => onCrash(new Error("The browser has taken WebGL away.")));
      requestAnimationFrame(animate);
    },

    // WebGL 2 wants to be told the size of a depth.
    glTexImage2D(target, level, format, ...rest) {
      importObject.env.glTexImage2D(target, level, format === gl.DEPTH_COMPONENT ? gl.DEPTH_COMPONENT32F : format, ...rest);
    },

    sapp_set_clipboard(start, length) {
      navigator.clipboard?.writeText(new TextDecoder().decode(host.bytesAt(start, length))).catch(() => {});
    },

    sapp_set_cursor_grab() {},
  };
}
