import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { cut, prepare, shatter, subtract, WorldView } from "sunder/three";
import * as THREE from "three";
import { floored, near, play, sunder, volume } from "./common.js";

const material = (name) => new THREE.MeshStandardMaterial({ name });
const plane = (x, y, z, offset) => new THREE.Plane(new THREE.Vector3(x, y, z), -offset);
const bounds = (object) => new THREE.Box3().setFromObject(object, true);

function volumeInWorld(...meshes) {
  return meshes.reduce((sum, mesh) => {
    mesh.updateWorldMatrix(true, false);
    const own = volume({ positions: mesh.geometry.attributes.position.array, indices: mesh.geometry.index.array });
    return sum + own * Math.abs(mesh.matrixWorld.determinant());
  }, 0);
}

/** Returns a box of 12 m³ with a material for each face, turned, stretched and mirrored in a parent that is moved. */
function placedBox() {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(), [..."abcdef"].map(material));
  mesh.scale.set(-1, 2, 6);
  mesh.rotation.y = 0.7;
  mesh.position.set(1, 0, 3);
  mesh.castShadow = true;
  new THREE.Group().add(mesh).position.set(100, 10, 0);
  return mesh;
}

for (const centre of [false, true]) {
  test(`a cut keeps a mesh's materials, groups and place, with centre ${centre}`, () => {
    const mesh = placedBox();
    const { parent } = mesh;
    const before = bounds(parent);
    const inside = material("inside");
    const pieces = cut(sunder, mesh, plane(0, 1, 0, 10.5), { inside, centre });
    assert.deepEqual(parent.children, pieces);
    near(volumeInWorld(pieces[0]), 3);
    near(volumeInWorld(pieces[1]), 9);
    near(bounds(pieces[0]).min.y, 10.5);
    near(bounds(parent).min.distanceTo(before.min), 0);
    near(pieces[0].position.y, centre ? 0.75 : 0);
    const names = ({ geometry, material }) => geometry.groups.map((group) => material[group.materialIndex].name).join(" ");
    assert.deepEqual([names(pieces[0]), pieces[0].castShadow], ["a b c e f inside", true]);

    const again = cut(sunder, pieces[0], plane(0, 1, 0, 10.75));
    assert.deepEqual([names(again[1]), again[1].material.length], ["a b e f inside", 7]);
  });
}

test("a blade that misses leaves the mesh alone", () => {
  const mesh = placedBox();
  assert.deepEqual(cut(sunder, mesh, plane(0, 1, 0, 50)), [mesh]);
  assert.ok(mesh.parent);
});

test("the shapes of three.js shatter into closed pieces, whatever their seams and packing", () => {
  const packed = new THREE.BoxGeometry();
  const shorts = Int16Array.from(packed.attributes.position.array, (x) => x * 65534);
  packed.setAttribute("position", new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(shorts, 3), 3, 0, true));
  for (const [geometry, want, tolerance] of [
    [new THREE.SphereGeometry(), 4.19, 0.02],
    [new THREE.TorusGeometry(1, 0.4, 24), 3.16, 0.02],
    [new THREE.CylinderGeometry(1, 1, 1, 4, 1, true), 2, 1e-4],
    [new THREE.OctahedronGeometry(), 4 / 3, 1e-4],
    [packed, 8, 1e-4],
  ]) {
    const mesh = new THREE.Mesh(geometry, material("only"));
    const pieces = shatter(sunder, mesh, { pieces: 6, point: new THREE.Vector3(0, 1, 0) });
    assert.ok(pieces.length > 2 && pieces.every((piece) => piece.material === mesh.material));
    near(volumeInWorld(...pieces), want, tolerance);
  }
});

test("a tool carves where it is in the world", () => {
  const tool = new THREE.Mesh(new THREE.BoxGeometry(20, 1, 20));
  tool.position.set(101, 10, 3);
  const pieces = subtract(sunder, placedBox(), tool);
  assert.equal(pieces.length, 2);
  near(volumeInWorld(...pieces), 6);
});

test("a view draws rubble where the world has it, in a batch for each material", () => {
  const world = floored();
  const view = new WorldView();
  const [outside, inside] = [material("outside"), material("inside")];
  const mesh = new THREE.Mesh(new THREE.SphereGeometry(), outside);
  mesh.position.y = 1;
  mesh.scale.setScalar(0.4);
  const id = view.adopt(sunder, world, mesh, { material: "ceramic", inside, velocity: [0, -15, 0] });
  near(world.piece(id).mass / sunder.materials().find(({ name }) => name === "ceramic").density, 0.264, 0.005);
  const start = world.snapshot();
  for (let round = 0; round < 3; round++) {
    world.restore(start);
    play(world, 15, () => view.update(world.changes()));
    assert.ok(view.count > 10 && view.count === world.pieces().length);
    assert.deepEqual(view.children.map((batch) => batch.material.name).sort(), ["", "inside", "outside"]);
    for (const { centre } of world.pieces().slice(0, 10)) {
      const origin = new THREE.Vector3(centre[0], 5, centre[2]);
      const down = new THREE.Vector3(0, -1, 0);
      const [drawn] = new THREE.Raycaster(origin, down).intersectObject(view);
      const hit = world.raycast(origin, down);
      near(drawn.distance, hit.distance, 0.01);
      assert.equal(view.pieceAt(drawn), hit.piece);
    }
  }
  view.dispose();
  assert.deepEqual([view.children, view.count], [[], 0]);
});

test("a view follows a world that is in a worker", async () => {
  const view = new WorldView();
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(), material("own"));
  const worker = new Worker(new URL("worker.js", import.meta.url), { workerData: view.describe(mesh) });
  worker.on("message", (changes) => view.update(changes));
  await once(worker, "exit");
  assert.deepEqual([view.count, view.children.length, view.children[0].material], [2, 1, mesh.material]);
  assert.ok(new THREE.Box3().setFromObject(view).max.y < 0);
});

test("a geometry is copied once, until it or its size changes", (t) => {
  const copies = t.mock.method(sunder, "mesh");
  const mesh = placedBox();
  const { parent } = mesh;
  prepare(sunder, mesh);
  const [top] = cut(sunder, mesh, plane(0, 1, 0, 10), { centre: true });
  const [upper] = cut(sunder, top, plane(0, 1, 0, 10.75), { centre: true });
  near(volumeInWorld(upper), 1.5);
  near(upper.position.y, 0.875);
  assert.equal(copies.mock.callCount(), 1);
  for (const [change, want] of [
    [() => mesh.geometry.scale(2, 1, 1), 24],
    [() => mesh.scale.setZ(3), 12],
    [() => mesh.geometry.dispose(), 12],
  ]) {
    change();
    parent.add(mesh);
    near(volumeInWorld(...cut(sunder, mesh, plane(0, 1, 0, 10))), want);
  }
  assert.equal(copies.mock.callCount(), 4);
});

test("pieces keep second UVs, and take over the mesh's children", () => {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(), material("only"));
  mesh.geometry.setAttribute("uv1", mesh.geometry.attributes.uv.clone());
  const lamp = new THREE.PointLight();
  lamp.position.y = -2;
  const [, bottom] = cut(sunder, mesh.add(lamp), plane(0, 1, 0, 0), { centre: true });
  assert.ok(lamp.parent === bottom && bottom.geometry.attributes.uv1.array.includes(0.5));
  near(lamp.position.y, -1.75);
  assert.throws(() => shatter(sunder, new THREE.InstancedMesh(mesh.geometry, mesh.material, 2)), /instances/);
});
