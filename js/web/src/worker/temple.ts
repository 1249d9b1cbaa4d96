import type { PropDef } from "sunder";
import { Vector3 } from "three";
import type { Scene } from "./game.js";
import { paint, weathered, type Yard, yaw } from "./yard.js";

const marble = 0xf1e6cf;
const bay = 2.4; // m from one column to the next
const lines = [-1.5 * bay, -0.5 * bay, 0.5 * bay, 1.5 * bay];
const edge = 1.5 * bay;
const [stair, drums, drumHeight, capital, beam] = [0.25, 4, 1.1, 0.3, 0.7];
const floor = 3 * stair;
const eaves = floor + drums * drumHeight + capital + beam;

export const temple: Scene = {
  sight: { low: [-5.4, 0, -5.4], high: [5.4, 8, 5.4] },
  gun: { burst: 20_000 },
  bombEnergy: 1_000_000,
  options: { maxPieces: 8, generations: 2, partingSpeed: 1.8, dustSize: 0.08 },
  build(yard) {
    for (let i = 0; i < 3; i++) {
      const width = 2 * edge + 3.4 - 0.9 * i;
      yard.world.add({ mesh: yard.block([width, stair, width], paint(0xdccba6)), position: [0, (i + 0.5) * stair, 0], scenery: true });
    }
    const columns = lines.flatMap((x) => lines.flatMap((z) => (Math.abs(x) === edge || Math.abs(z) === edge ? column(yard, x, z) : [])));
    yard.sunder.defineMaterial("stone", { name: "marble", friction: 0.15 }); // so that it slides off a slanting cut
    const parts = [...columns, ...entablature(yard)].map((part) => ({ material: "marble", ...part }));
    yard.world.addStructure(parts, { tension: 6e4, shear: 1e5, compression: 3e6 });
    yard.stand("statue", [-0.8, floor, 2.2], { scale: 2 });
  },
};

function column(yard: Yard, x: number, z: number): PropDef[] {
  const radius = (i: number) => 0.44 - 0.025 * i;
  const shaft = Array.from({ length: drums }, (_, i) => ({
    mesh: yard.drum(radius(i), radius(i + 1), drumHeight, paint(weathered(marble)), 12),
    position: [x, floor + i * drumHeight, z],
  }));
  return [...shaft, { mesh: yard.block([1, capital, 1], paint(marble)), position: [x, eaves - beam - capital / 2, z] }];
}

function entablature(yard: Yard): PropDef[] {
  const half = 0.4; // of a beam's width
  const parts: PropDef[] = [];
  // Each side's beams take in the corner at one end, and stop short of it at the other.
  const spans = [
    [half - edge, -bay / 2],
    [-bay / 2, bay / 2],
    [bay / 2, edge + half],
  ] as const;
  for (let side = 0; side < 4; side++) {
    const rotation = yaw((side * Math.PI) / 2);
    for (const [from, to] of spans) {
      const mesh = yard.block([to - from, beam, 2 * half], paint(weathered(marble)));
      parts.push({ mesh, position: new Vector3((from + to) / 2, eaves - beam / 2, edge).applyQuaternion(rotation), rotation });
    }
  }
  const [span, height, position] = [edge + half, 1.5, [0, eaves, 0]];
  for (const z of [-edge, edge]) parts.push({ mesh: yard.gable(span, height, z - 0.25, z + 0.25, paint(0x6f9cc4)), position });
  for (const mesh of yard.roof(span, height, edge + 0.7, 0xc4603a)) parts.push({ mesh, position, material: "wood" });
  return parts;
}
