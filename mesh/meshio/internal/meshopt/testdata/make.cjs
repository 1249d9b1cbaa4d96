// @ts-check
// Usage: node make.cjs > streams.json   Needs `npm install meshoptimizer`, whose encoder and decoder are the reference.
"use strict";

/** @typedef {{mode: string, filter: string, count: number, byteStride: number, stream: string, decoded: string}} Sample */

let state = 1;

/** @returns {number} from 0 to 1 */
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

/** @param {ArrayBufferView} view @returns {Uint8Array} */
const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** @param {number} count @returns {Float32Array} unit vectors of three or four components, four apart */
function units(count, /** @type {number} */ parts) {
  return Float32Array.from(Array.from({ length: count }, () => {
    const v = Array.from({ length: parts }, () => random() - 0.5);
    return [...v.map((x) => x / Math.hypot(...v)), -1].slice(0, 4);
  }).flat());
}

/** @returns {Uint8Array} elements whose channels suit every kind of difference and width */
function varied() {
  const view = new DataView(new ArrayBuffer(300 * 16));
  for (let i = 0; i < 300; i++) {
    [7, i >> 3, random() * 4, random() * (i % 50 < 25 ? 12 : 256)].forEach((x, at) => view.setUint8(16 * i + at, x));
    [i * 90, 30000 - i * 70].forEach((x, at) => view.setUint16(16 * i + 4 + 2 * at, x, true));
    view.setUint32(16 * i + 8, (random() * 256) << 5, true);
    view.setFloat32(16 * i + 12, Math.sin(i / 9), true);
  }
  return bytesOf(view);
}

/** @returns {number[]} a grid numbered in order of use, twice, and then strips and loose triangles */
function triangles() {
  /** @type {Map<number, number>} */
  const numbers = new Map();
  const cells = Array.from({ length: 48 }, (_, i) => i + Math.floor(i / 4));
  const grid = cells.flatMap((a) => [a, a + 1, a + 5, a + 5, a + 1, a + 6]).map((v) => numbers.get(v) ?? numbers.set(v, numbers.size).size - 1);
  const strip = (/** @type {number} */ step) => Array.from({ length: 10 }, (_, i) => [i + (i % 2), i + 1 - (i % 2), i + 2].map((v) => 900 + step * v)).flat();
  const loose = Array.from({ length: 150 }, (_, i) => Math.floor(random() * (i < 120 ? 90 : 60000)));
  return [...grid, ...grid, ...strip(1), ...strip(-1), ...loose];
}

async function main() {
  const { MeshoptEncoder: encoder, MeshoptDecoder: decoder } = await import("meshoptimizer");
  await Promise.all([encoder.ready, decoder.ready]);
  /** @type {Sample[]} */
  const samples = [];
  /** @param {string} mode @param {string} filter @param {number} byteStride @param {Uint8Array} plain */
  const add = (mode, filter, byteStride, plain, version = 1) => {
    const count = plain.length / byteStride;
    const stream = mode === "ATTRIBUTES"
      ? encoder.encodeVertexBufferLevel(plain, count, byteStride, 3, version)
      : encoder.encodeGltfBuffer(plain, count, byteStride, mode);
    const decoded = new Uint8Array(plain.length);
    decoder.decodeGltfBuffer(decoded, count, byteStride, stream, mode, filter);
    samples.push({ mode, filter, count, byteStride, stream: Buffer.from(stream).toString("base64"), decoded: Buffer.from(decoded).toString("base64") });
  };
  for (const version of [0, 1]) {
    add("ATTRIBUTES", "NONE", 16, varied(), version);
  }
  add("TRIANGLES", "NONE", 2, bytesOf(Uint16Array.from(triangles())));
  add("INDICES", "NONE", 4, bytesOf(Uint32Array.from({ length: 60 }, (_, i) => (i % 2 ? 5e6 - 3 * i : i * i))));
  for (const [stride, bits] of [[4, 7], [8, 12]]) {
    add("ATTRIBUTES", "OCTAHEDRAL", stride, encoder.encodeFilterOct(units(20, 3), 20, stride, bits));
    add("ATTRIBUTES", "COLOR", stride, encoder.encodeFilterColor(units(20, 4).map(Math.abs), 20, stride, bits));
  }
  add("ATTRIBUTES", "QUATERNION", 8, encoder.encodeFilterQuat(units(20, 4), 20, 8, 12));
  add("ATTRIBUTES", "EXPONENTIAL", 16, encoder.encodeFilterExp(units(20, 4).map((x) => 1 / x ** 5), 20, 16, 15));
  console.log(JSON.stringify(samples, null, 1));
}

void main();
