// Sunder for three.js. It imports only types from the main module, so a page whose world is in a worker loads no WebAssembly itself.

export { type CutOptions, cut, prepare, type ShatterOptions, shatter, subtract } from "./cut.js";
export { type ViewOptions, WorldView } from "./view.js";
