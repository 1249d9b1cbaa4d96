// Run with little memory to be had, it runs the module out of it, and then goes on.
import assert from "node:assert/strict";
import { cube, sunder } from "./common.js";

const first = sunder.mesh(cube);
const hoard = [];
const textures = [{ key: 1, file: new Uint8Array(20e6) }];
assert.throws(() => {
  for (;;) hoard.push(sunder.mesh({ ...cube, looks: [{ texture: 1 }], textures }));
}, /out of memory/);
assert.throws(() => sunder.slice(first, { normal: [0, 1, 0] }), /has been lost/);
assert.equal(sunder.slice(sunder.mesh(cube), { normal: [0, 1, 0] }).length, 2);
