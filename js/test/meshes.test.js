import assert from "node:assert/strict";
import { test } from "node:test";
import { init } from "sunder";
import { cube, near, sunder, total, volume } from "./common.js";

const level = { normal: [0, 1, 0], offset: 0.25 };

test("a slice gives closed pieces, the front one first", () => {
  const [top, bottom, ...rest] = sunder.slice(sunder.mesh(cube), level);
  near(volume(top.triangles()), 0.25);
  near(bottom.measure().volume, 0.75);
  assert.deepEqual([rest.length, top.measure().closed, top.measure().low], [0, true, [-0.5, 0.25, -0.5]]);
});

test("a stroke cuts only what it crosses from side to side", () => {
  const box = sunder.mesh(cube);
  assert.equal(sunder.slice(box, sunder.stroke([0, 0, 5], [-2, 0, 0], [2, 0, 0])).length, 2);
  assert.ok(sunder.slice(box, sunder.stroke([0, 0, 5], [-2, 0, 0], [0, 0, 0]))[0].same(box));
});

test("a shatter keeps the volume, by count, by sites and by energy", () => {
  const box = sunder.mesh(cube);
  const sites = [-0.3, 0, 0.3].map((x) => [x, 0, 0]);
  for (const [options, least, most] of [
    [{ pieces: 12, exact: true, pattern: "even", roughness: 0.01 }, 12, 12],
    [{ sites }, 3, 3],
    [{ energy: 5000, point: [0, 0.5, 0], material: "glass" }, 2, 200],
    [undefined, 10, 30],
  ]) {
    const pieces = sunder.shatter(box, options);
    assert.ok(pieces.length >= least && pieces.length <= most, `${pieces.length} pieces`);
    near(total(pieces), 1);
  }
});

test("a tool takes its volume out", () => {
  const bar = sunder.mesh({ ...cube, matrix: [0.2, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1] });
  near(total(sunder.subtract(sunder.mesh(cube), bar)), 0.9);
});

test("an open mesh is closed before it is cut, and one with no indices is taken in threes", () => {
  const positions = [...cube.indices.subarray(6)].flatMap((i) => [...cube.positions.subarray(3 * i, 3 * i + 3)]);
  near(total(sunder.slice(sunder.mesh({ positions }), level)), 1);
});

test("groups keep their numbers, and the caps have the next", () => {
  const box = sunder.mesh({ ...cube, groups: [{ start: 6, count: 30, materialIndex: 2 }] });
  const [top] = sunder.slice(box, level);
  assert.deepEqual(
    top.triangles().groups.map((group) => group.materialIndex),
    [0, 2, 3],
  );
  assert.ok(top.palette().looks[3].interior);
});

test("pieces go into a GLB and come back, with their textures", () => {
  const { mesh } = sunder.asset("vase");
  const bytes = sunder.glb(sunder.slice(mesh.withInterior({ substance: "ceramic" }), { normal: [1, 0, 0] }));
  const model = sunder.readModel({ name: "C:\\pots\\vase ü.GLB", bytes: bytes.buffer });
  near(model.mesh().measure().volume, mesh.measure().volume);
  const { looks, textures } = model.mesh().palette();
  assert.equal(model.summary().name, "vase ü");
  const textured = looks.filter((look) => textures.some(({ key, file }) => key === look.texture && file.length > 100));
  assert.deepEqual(
    textured.map((look) => look.interior),
    [false, true],
  );
});

test("a model finds the files beside it, and its credit passes to a GLB", () => {
  const file = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });
  const corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nusemtl red\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
  const model = sunder.readModel(file("a.obj", `# Copyright A. Potter\nmtllib a.mtl\n${corners}`), {
    beside: [file("a.mtl", "newmtl red\nKd 1 0 0\n")],
    scale: 2,
  });
  assert.deepEqual([model.summary().warnings, model.mesh().palette().looks[0].color], [[], [1, 0, 0, 1]]);
  near(model.mesh().measure().volume, 8 / 6);
  assert.match(sunder.readModel({ name: "b.glb", bytes: sunder.glb(sunder.shatter(model.mesh())) }).summary().credit, /A\. Potter/);
});

test("a mistake is an error that names its cause, and harms nothing", async () => {
  const box = sunder.mesh(cube);
  const gone = sunder.mesh(cube);
  gone.dispose();
  gone.dispose();
  const foreign = (await init()).mesh(cube);
  const world = sunder.world();
  const bytes = new Uint8Array(100).fill(7);
  const reentrant = {
    get normal() {
      return box.measure().high;
    },
  };
  for (const [mistake, message] of [
    [() => sunder.mesh(), /^mesh: def must be an object, not undefined/],
    [() => sunder.mesh({ indices: cube.indices }), /def.positions must be an array of numbers/],
    [() => sunder.mesh({ ...cube, indices: Uint32Array.of(0, 1, 1e9) }), /1000000000/],
    [() => sunder.mesh({ ...cube, indices: [0, 1, 1.5] }), /def.indices\[2\] must be a whole number/],
    [() => sunder.mesh({ ...cube, positions: cube.positions.subarray(1) }), /no multiple of 3/],
    [() => sunder.mesh({ ...cube, positions: cube.positions.map(() => Number.NaN) }), /finite/],
    [() => sunder.mesh({ ...cube, groups: [{ start: 30, count: 4e9 - 1 }] }), /group 0/],
    [() => sunder.mesh({ positions: new Array(2 ** 32 - 1) }), /more memory/],
    [() => sunder.slice(box, { normal: [0, 1] }), /blade.normal must be 3 numbers, not an array of 2/],
    [() => sunder.slice(box, { normal: [0, 0, 0] }), /normal/],
    [() => sunder.slice(box, { normal: [0, Number.NaN, 0] }), /blade.normal\[1\] must be a number, not NaN/],
    [() => sunder.slice(box, { ...level, ofset: 1 }), /no field "ofset"/],
    [() => sunder.slice(box, reentrant), /within the arguments/],
    [() => sunder.slice(gone, level), /mesh has been disposed of/],
    [() => gone.triangles(), /disposed of/],
    [() => sunder.slice(foreign, level), /another init/],
    [() => sunder.slice(world, level), /must be a mesh/],
    [() => sunder.shatter(box, { pieces: 4e9 }), /100000|100,000/],
    [() => sunder.shatter(box, { material: "cheese" }), /cheese/],
    [() => sunder.shatter(box, { energy: 1 }), /needs a point/],
    [() => sunder.asset("teapot"), /one of arch/],
    [() => sunder.block([1, -1, 1]), /positive/],
    [() => sunder.ball(1e30), /at most/],
    [() => sunder.readModel({ name: "a.gltf", bytes: new TextEncoder().encode('{"a":'.repeat(9000)) }), /too deep/],
    [() => sunder.glb([]), /no pieces/],
    [() => sunder.readModel({ name: "cat.glb", bytes }), /cat\.glb/],
    [() => sunder.readModel({ name: "cat.fbx", bytes }), /fbx/i],
    [() => sunder.load(bytes), /save/],
    [() => sunder.defineMaterial("ice", { name: "slush", density: -1 }), /density/],
    [() => world.add({ mesh: box, position: [0, Number.POSITIVE_INFINITY, 0] }), /finite|position/],
    [() => world.remove(5n), /nothing in this world/],
    [() => world.walk(5, [1, 0, 0]), /bigint/],
    [() => world.setTerrain({ low: [0, 0, 0], high: [1e9, 1e9, 1e9] }), /512/],
    [() => world.restore(sunder.world().snapshot()), /snapshot/],
  ]) {
    assert.throws(mistake, (error) => error instanceof Error && message.test(error.message), String(mistake));
    near(total(sunder.slice(box, level)), 1);
  }
});

test("a module that can't be loaded is an error that says where it was sought", async () => {
  await assert.rejects(init({ url: new URL("absent.xz", import.meta.url) }), /absent\.xz/);
  await assert.rejects(init({ url: import.meta.url }), /meshes\.test\.js/);
});

test("memory stays flat over 10,000 cuts whose pieces are disposed of", () => {
  const { mesh } = sunder.asset("gem");
  const cut = (times) => {
    for (let i = 0; i < times; i++) {
      for (const piece of sunder.slice(mesh, { normal: [Math.sin(i), Math.cos(i), 0.3], offset: 0.01 })) {
        piece.triangles();
        piece.dispose();
      }
    }
    return sunder.memory;
  };
  const warm = cut(2000);
  assert.ok(cut(8000) <= warm + 8e6, `it grew from ${warm} to ${sunder.memory}`);
});
