import type { LookInit, PropDef } from "sunder";
import { MathUtils, Vector3 } from "three";
import type { Scene } from "./game.js";
import { around, paint, weathered, type Yard, yaw } from "./yard.js";

const [white, red, sandstone, slate] = [0xf4efe4, 0xc8372a, 0xd9b98a, 0x3d4654];
const pane = paint(0x1d3f5e, { roughness: 0.15 });

export const lighthouse: Scene = {
  sight: { low: [-6, 0, -3], high: [6.5, 14, 3] },
  gun: { burst: 40_000 },
  bombEnergy: 1_200_000,
  options: { maxPieces: 6, generations: 1, partingSpeed: 1.8, dustSize: 0.1 },
  build(yard) {
    yard.world.addStructure(tower(yard, -3.4), { tension: 3e5, shear: 4e5, compression: 3e6 });
    yard.world.addStructure(cottage(yard, 3.4), { tension: 1e5, shear: 2e5, compression: 3e6 });
    const top = yard.stand("crate", [6.3, 0, 3], { rotation: yaw(0.3) });
    yard.stand("crate", [5.3, 0, 3.3], { rotation: yaw(-0.1) });
    yard.stand("crate", [6.3, top, 3], { rotation: yaw(0.7) });
  },
};

function tower(yard: Yard, x: number): PropDef[] {
  const [courses, stones, rise, thickness] = [12, 8, 0.9, 0.5];
  const radius = (course: number) => MathUtils.lerp(2.2, 1.35, course / courses);
  const half = Math.PI / stones;
  const parts: PropDef[] = [];
  for (let course = 0; course < courses; course++) {
    const face = (r: number, y: number) => [
      ...[-half, 0, half].map((angle) => around(r, y, angle)),
      ...[-half, half].map((angle) => around(r - thickness, y, angle)),
    ];
    const wedge = [...face(radius(course), 0), ...face(radius(course + 1), rise)];
    const band = Math.floor(course / 2) % 2 ? red : white;
    for (let i = 0; i < stones; i++) {
      const window = course % 4 === 0 && course > 0 && i % 4 === 0;
      const mesh = window ? yard.hull(wedge, pane) : yard.hull(wedge, paint(weathered(band)), sandstone);
      parts.push({ mesh, position: [x, course * rise, 0], rotation: yaw(half * (2 * i + (course % 2))) });
    }
  }
  const top = courses * rise;
  const lamp = paint(0xffd777, { emissive: [1, 0.62, 0.16], roughness: 0.2 });
  parts.push(
    { mesh: yard.drum(1.4, 2, 0.4, paint(slate)), position: [x, top, 0] },
    { mesh: yard.drum(0.7, 0.7, 1.4, lamp, 8), position: [x, top + 0.4, 0], material: "glass" },
    { mesh: yard.drum(1.45, 0.06, 1.2, paint(red)), position: [x, top + 1.8, 0], material: "wood" },
  );
  for (let i = 0; i < 6; i++) {
    const [dx, y, z] = around(1.1, top + 1.1, (i * Math.PI) / 3);
    parts.push({ mesh: yard.block([0.14, 1.4, 0.14], paint(slate)), position: [x + dx, y, z], material: "wood" });
  }
  return parts;
}

// The cottage's walls, with the top course first. A character is half a metre, and a run of one character is a block.
// Letters are stone, and the rest are fittings.
const front = ["aa========bb", "ab##a||b##ab", "aa##b||a##bb", "abbaa||bbaab", "aabbc||aabbc"];
const back = ["aabbaabbaabb", "abbaabbaabba", "aabbaabbaabb", "abbaabbaabba", "aabbaabbaabb"];
const side = ["abbaab", "a====b", "ab##ab", "aa##bb", "abbaab"];

const fittings: Record<string, { thickness: number; material?: string; look: LookInit }> = {
  "#": { thickness: 0.06, material: "glass", look: pane },
  "=": { thickness: 0.5, material: "wood", look: paint(0x6b4528) },
  "|": { thickness: 0.1, material: "wood", look: paint(0x2c7a6b) },
};

function cottage(yard: Yard, x: number): PropDef[] {
  const unit = 0.5;
  const parts: PropDef[] = [];
  const wall = (rows: string[], angle: number, distance: number) => {
    for (const [i, row] of rows.entries()) {
      for (const { 0: run, index } of row.matchAll(/(.)\1*/g)) {
        const { thickness, material, look } = fittings[run.charAt(0)] ?? { thickness: unit, look: paint(weathered(sandstone)) };
        const offset = new Vector3(unit * (index + (run.length - row.length) / 2), unit * (rows.length - i - 0.5), distance);
        const position = offset.applyQuaternion(yaw(angle)).add({ x, y: 0, z: 0 });
        parts.push({ mesh: yard.block([unit * run.length, unit, thickness], look), material, position, rotation: yaw(angle) });
      }
    }
  };
  wall(front, 0, 1.75);
  wall(back, Math.PI, 1.75);
  wall(side, Math.PI / 2, 2.75);
  wall(side, -Math.PI / 2, 2.75);

  const place = { position: [x, unit * front.length, 0], rotation: yaw(Math.PI / 2) };
  for (const end of [-3, 2.5]) parts.push({ mesh: yard.gable(2, 1.5, end, end + unit, paint(sandstone)), ...place });
  for (const mesh of yard.roof(2, 1.5, 3.3, 0x4d6178)) parts.push({ mesh, material: "wood", ...place });
  return parts;
}
