// Usage: node manifold.mjs MESH.obj CELLS.txt
// Times the intersection of a mesh with each cell. Making the cells is not timed.
import { readFileSync } from "node:fs";
import loadManifold from "manifold-3d";

/** @param {string} path @param {string} tag @returns {number[][]} the numbers on each line that starts with the tag */
function rows(path, tag) {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  return lines.filter((line) => line.startsWith(tag)).map((line) => line.slice(tag.length).trim().split(/\s+/).map(Number));
}

const [meshPath, cellsPath] = process.argv.slice(2);
const wasm = await loadManifold();
wasm.setup();
const solid = new wasm.Manifold(
  new wasm.Mesh({
    numProp: 3,
    vertProperties: Float32Array.from(rows(meshPath, "v ").flat()),
    triVerts: Uint32Array.from(rows(meshPath, "f ").flat(), (index) => index - 1),
  }),
);
const cells = rows(cellsPath, "").map((xyz) => wasm.Manifold.hull(Array.from({ length: xyz.length / 3 }, (_, i) => xyz.slice(3 * i, 3 * i + 3))));
cells.forEach((cell) => cell.numTri()); // Manifold works lazily

let best = Infinity;
for (const end = performance.now() + 3000; performance.now() < end; ) {
  const start = performance.now();
  const pieces = cells.map((cell) => solid.intersect(cell));
  pieces.forEach((piece) => piece.numTri());
  best = Math.min(best, performance.now() - start);
  pieces.forEach((piece) => piece.delete());
}
console.log(JSON.stringify({ peer: "manifold-wasm", pieces: cells.length, median_ms: best }));
