import type { Vec3 } from "sunder";
import type { Scene } from "./game.js";
import { paint, type Yard, yaw } from "./yard.js";

const paving = 0.06; // m thick

export const garden: Scene = {
  sight: { low: [-2.7, 0, -1.2], high: [2.7, 2.7, 1.6] },
  gun: { energy: 2500, calibre: 0.03 },
  bombEnergy: 40_000,
  build(yard) {
    yard.world.add({ mesh: yard.drum(3.7, 3.65, paving, paint(0xe0cda4), 40), scenery: true });
    const [, height, depth] = plinth(yard, 0, -0.4, 0.8);
    yard.stand("statue", [-0.15, height, depth]); // its base is to one side of its origin
    yard.stand("vase", plinth(yard, -1.3, 0, 0.6));
    yard.stand("vase", plinth(yard, 1.3, 0, 0.6), { rotation: yaw(2) });
    for (const [x, z] of [
      [-2.1, 0.8],
      [-0.9, 1.4],
    ] as const) {
      const top = yard.stand("log", [x, paving, z], { scale: x < -1 ? 0.9 : 0.45 });
      yard.stand("melon", [x, top, z], { scale: 0.8 });
    }
    const lid = yard.stand("crate", [2.3, paving, 0.7], { rotation: yaw(0.4) });
    yard.stand("melon", [2.3, lid, 0.7], { scale: 0.8 });
    yard.stand("vase", [0.7, yard.stand("crate", [0.7, paving, 1.5], { scale: 0.5 }), 1.5], { scale: 0.5 });

    const glass = yard.block([1.1, 2, 0.03], paint(0x8fd8e8, { transmission: 0.8, roughness: 0.05 }));
    const foot = { low: [-1, -1.1, -1], high: [1, -0.95, 1] };
    for (const x of [-2.1, 1.8]) yard.world.add({ mesh: glass, material: "glass", position: [x, paving + 1, -1.1], anchors: [foot] });
  },
};

/** Adds a plinth, and returns the middle of its top. */
function plinth(yard: Yard, x: number, z: number, height: number): Vec3 {
  yard.world.add({ mesh: yard.block([0.75, height, 0.75], paint(0x9aa3b0)), position: [x, paving + height / 2, z], asleep: true });
  return [x, paving + height, z];
}
