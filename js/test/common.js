import assert from "node:assert/strict";
import { init } from "sunder";

export const sunder = await init();

/** Signed volume by fans from a point outside, so that a missing cap shows. */
export function volume({ positions, indices }) {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => [3, 4, 5].map((shift, axis) => positions[3 * indices[i + k] + axis] + shift));
    sum += a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
  }
  return sum / 6;
}

export const total = (meshes) => meshes.reduce((sum, mesh) => sum + volume(mesh.triangles()), 0);

export function near(got, want, tolerance = 1e-4) {
  assert.ok(Math.abs(got - want) <= tolerance * Math.max(1, Math.abs(want)), `got ${got}, want ${want}`);
}

/** A cube from -0.5 to 0.5. */
export const cube = {
  positions: Float32Array.from({ length: 24 }, (_, i) => ((Math.floor(i / 3) >> (i % 3)) & 1) - 0.5),
  indices: Uint32Array.of(0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5),
};

/** Returns a world with a floor at y = 0. */
export function floored(options) {
  const world = sunder.world(options);
  world.add({ mesh: sunder.block([40, 1, 40]), position: [0, -0.5, 0], scenery: true });
  return world;
}

/** Steps a world, and returns the kinds of event that it had. */
export function play(world, steps, each) {
  const kinds = new Set();
  for (let i = 0; i < steps; i++) {
    world.step(1 / 60);
    for (const event of world.events()) kinds.add(event.kind);
    each?.();
  }
  return kinds;
}
