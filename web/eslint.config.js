import js from "@eslint/js";
import globals from "globals";

// miniquad's gl.js is a classic script, and declares these.
const miniquad = {
  canvas: "readonly",
  gl: "readonly",
  importObject: "readonly",
  into_sapp_keycode: "readonly",
  resize: "readonly",
  wasm_exports: "writable",
  wasm_memory: "writable",
};

export default [
  js.configs.recommended,
  { rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } },
  { files: ["site/**"], languageOptions: { globals: { ...globals.browser, ...miniquad } } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
