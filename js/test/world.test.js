import assert from "node:assert/strict";
import { test } from "node:test";
import { cube, floored, near, play, sunder } from "./common.js";

const box = sunder.mesh(cube);
const loose = (world) => world.pieces().filter((piece) => !piece.scenery && !piece.terrain);

test("a cut prop falls in two, and its pieces keep its tag", () => {
  const world = floored();
  const id = world.add({ mesh: box, material: "wood", position: [0, 0.5, 0], tag: 2 ** 40 });
  const { mass } = world.piece(id);
  assert.equal(world.raycast([0, 5, 0], [0, -1, 0]).piece, id);
  assert.equal(world.raycast([0, 5, 0], [0, 1, 0]), undefined);
  world.cut({ normal: [1, 0, 0] });
  const severed = [];
  play(world, 5, () => severed.push(...world.events({ kinds: ["severed"] })));
  assert.deepEqual([severed.length, severed[0].piece, world.piece(id)], [1, id, undefined]);
  for (const child of severed[0].children) {
    assert.deepEqual([world.piece(child).tag, world.piece(child).material], [2 ** 40, "wood"]);
    near(world.piece(child).mass, mass / 2);
    near(world.meshOf(child).measure().volume, 0.5);
  }
  near(sunder.readModel({ name: "a.glb", bytes: world.glb() }).mesh().measure().centre[1], 0.5, 0.02);
});

test("a defined material has its own density", () => {
  sunder.defineMaterial("wood", { name: "balsa", density: 150 });
  const world = sunder.world();
  near(world.piece(world.add({ mesh: box, material: "Balsa" })).mass, 150);
  assert.equal(sunder.materials().at(-1).pattern, "splinters");
});

test("a tower stands until a blast, and a snapshot brings it back", () => {
  const world = floored();
  const parts = [0, 1, 2, 3].map((y) => ({
    mesh: box,
    position: [0, y + 0.5, 0],
    anchors: y ? [] : [{ low: [-1, -1, -1], high: [1, 0, 1] }],
  }));
  const ids = world.addStructure(parts, { tension: 1e5, shear: 2e5, compression: 3e6 });
  play(world, 10);
  assert.ok(ids.every((id) => world.piece(id).fixed));
  const [before, hash] = [world.snapshot(), world.hash()];
  world.explode([0.8, 2, 0], 2e6);
  assert.ok(play(world, 20).has("exploded") && loose(world).some((piece) => !piece.fixed));
  world.restore(before);
  assert.equal(world.hash(), hash);
});

test("a mover walks on terrain, which can be dug", () => {
  const world = sunder.world();
  world.setTerrain({ low: [-8, -4, -8], high: [8, 4, 8], cellSize: 0.5, amplitude: 0.2 });
  const player = world.addMover({ position: [0, 1, 0] });
  world.walk(player, [2, 0, 0]);
  const depth = () => world.raycast([-4, 3, 0], [0, -1, 0]).distance;
  const before = depth();
  world.dig([-4, 0, 0], 2, 1);
  play(world, 60);
  assert.ok(world.mover(player).onGround && world.mover(player).position[0] > 1 && depth() > before + 0.5);
});

test("the changes send each thing once, and drop it with its last user", () => {
  const world = sunder.world({ gravity: [0, 0, 0] });
  const { mesh } = sunder.asset("crate");
  const counts = (changes) => ["textures", "looks", "geometries", "added", "removed", "dropped"].map((list) => changes[list].length);
  for (const x of [0, 5]) world.add({ mesh, position: [x, 0, 0], asleep: true });
  const first = world.changes();
  const [textures, looks] = counts(first);
  assert.deepEqual([textures > 0, counts(first).slice(2), first.poses[8]], [true, [1, 2, 0, 0], 5]);
  play(world, 2, () => world.changes());
  play(world, 1);
  assert.equal(world.changes().moved.length, 0);
  world.cut({ normal: [1, 0, 0], offset: 0.1 });
  play(world, 5);
  assert.deepEqual(counts(world.changes()), [0, 1, 2, 2, 1, 0]);
  for (const { id } of world.pieces()) world.remove(id);
  assert.deepEqual(counts(world.changes()), [0, 0, 0, 0, 3, textures + looks + 1 + 3]);
});

test("worlds that are disposed of with work under way leave nothing behind", () => {
  const { mesh } = sunder.asset("gem");
  const churn = (times) => {
    for (let i = 0; i < times; i++) {
      const world = sunder.world();
      world.add({ mesh });
      world.cut({ normal: [1, 0, 0] });
      world.dispose();
    }
    return sunder.memory;
  };
  const warm = churn(300);
  assert.ok(churn(600) <= warm + 8e6, `it grew from ${warm} to ${sunder.memory}`);
});

test("a model's parts are made of what their names say, unless a rule says otherwise", () => {
  const bytes = sunder.glb([sunder.block([1, 1, 1], { name: "oak planks" })]);
  const world = sunder.world();
  const materialsOf = (options) =>
    [...world.addModel(sunder.readModel({ name: "a.glb", bytes }, options))].map((id) => world.piece(id).material);
  assert.deepEqual([materialsOf(), materialsOf({ rules: [{ pattern: "oak*", material: "ice" }], mass: 3 })], [["wood"], ["ice"]]);
  near(world.pieces()[1].mass, 3);
});

test("a wall is shot through, struck and carved", () => {
  const world = floored();
  const anchors = [{ low: [-2, -2, -1], high: [2, -0.9, 1] }];
  world.add({ mesh: sunder.block([2, 2, 0.04]), material: "wood", position: [0, 1, 0], anchors });
  const through = (x) => world.raycast([x, 1, 5], [0, 0, -1]);
  world.shoot({ origin: [0.5, 1, 5], direction: [0, 0, -1], energy: 3500 });
  assert.ok(play(world, 4).has("pierced") && !through(0.5));
  world.strike(through(0).piece, [0, 1, 0], [0, 0, -1], 20);
  assert.ok(play(world, 4).has("struck") && through(-0.5));
  world.carve(sunder.ball(0.2), { position: [-0.5, 1, 0] });
  assert.ok(play(world, 4).has("carved") && !through(-0.5));
});

test("endless ground is drawn around the eye, and goes with the terrain", () => {
  const world = sunder.world();
  world.setTerrain({ endless: true, amplitude: 1 });
  const view = { eye: [5000, 3, 0], reach: 30 };
  const first = world.changes(view);
  assert.ok(first.added.length > 0 && first.geometries.every(({ positions }) => Math.abs(positions[0] - 5000) < 200));
  assert.equal(world.changes(view).moved.length, 0);
  world.dig([5000, 0, 0], 2, 2);
  play(world, 5);
  const dug = world.changes(view);
  assert.ok(dug.added.length > 0 && dug.removed.length > 0);
  world.setTerrain({ low: [0, -2, 0], high: [4, 2, 4] });
  assert.equal(world.changes().removed.length, first.added.length + dug.added.length - dug.removed.length);
});

test("a level's walls stand, in panels, until a blast", () => {
  const at = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1];
  const wall = sunder.block([6, 3, 0.3], { name: "brick wall" }).transformed(at(1.5));
  const roof = sunder.block([6, 0.2, 0.6], { name: "roof tiles" }).transformed(at(3.1));
  const world = floored();
  const ids = [...world.addLevel(sunder.readModel({ name: "house.glb", bytes: sunder.glb([wall, roof]) }), { tag: 9 })];
  play(world, 10);
  assert.ok(ids.length > 4 && ids.every((id) => world.piece(id).fixed && world.piece(id).tag === 9));
  world.explode([0, 1, 0.5], 3e6);
  play(world, 10);
  assert.ok(world.stats().awake > 0);
});
