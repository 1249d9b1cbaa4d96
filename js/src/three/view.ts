import { Group, type Intersection, type Material, Matrix4, type Mesh, Quaternion, type Texture, Vector3 } from "three";
import type * as flat from "../calls.js";
import { Batch } from "./batch.js";
import { extrasOf, lookOf, materialsOf, partOf, trianglesOf } from "./geometry.js";
import { materialOf, textureOf } from "./looks.js";

export interface ViewOptions {
  /** Chooses the material of a look, given the first piece of a geometry that has it. With none, the view makes one. */
  material?: (look: flat.Look, piece: flat.Arrival) => Material | undefined;
}

/** A run of a geometry's triangles, in the batch for its material. */
interface Part {
  batch: Batch;
  geometry: number;
}

interface Shown {
  centre: flat.Vec3;
  instances: { batch: Batch; instance: number }[];
}

const [matrix, position, rotation, scale, offset] = [new Matrix4(), new Vector3(), new Quaternion(), new Vector3(), new Vector3()];

/**
 * Draws a world, from what `world.changes()` gives: plain data, which may come from a worker.
 * Each material is one draw call, however much rubble there is, and equal props share their vertices.
 */
export class WorldView extends Group {
  /** Settles once the textures so far have been decoded. */
  ready: Promise<unknown> = Promise.resolve();

  readonly #options: ViewOptions;
  readonly #described = new Map<string, Material>();
  readonly #textures = new Map<number, Texture>();
  readonly #looks = new Map<number, { look: flat.Look; plain?: Material; coloured?: Material }>();
  readonly #parts = new Map<number, Part[]>();
  readonly #batches = new Map<string, Batch>();
  readonly #shown = new Map<flat.ID, Shown>();

  constructor(options: ViewOptions = {}) {
    super();
    this.#options = options;
  }

  /** How many pieces it draws. */
  get count(): number {
    return this.#shown.size;
  }

  /**
   * Returns a mesh as plain data for `sunder.mesh`, at its size in the world. Its pieces will be drawn here with its own materials,
   * and its cuts with `inside`, or else with its first.
   */
  describe(mesh: Mesh, inside?: Material): flat.MeshDef {
    const triangles = trianglesOf(mesh);
    const outer = materialsOf(mesh);
    const inner = inside ?? (outer[0] as Material);
    for (const material of [...outer, inner]) this.#described.set(extrasOf(material), material);
    mesh.updateWorldMatrix(true, false);
    mesh.matrixWorld.decompose(position, rotation, scale);
    const looks = [...outer.map((material) => lookOf(material)), lookOf(inner, true)];
    const stretch = new Matrix4().compose(position, rotation, scale.setScalar(1)).invert().multiply(mesh.matrixWorld);
    return { ...triangles, looks, matrix: stretch.elements };
  }

  /** Puts a mesh in a world where it stands, and takes it out of its parent, since the view will draw it. */
  adopt(sunder: flat.Sunder, world: flat.World, mesh: Mesh, options: Omit<flat.PropDef, "mesh"> & { inside?: Material } = {}): flat.ID {
    const { inside, ...def } = options;
    const solid = sunder.mesh(this.describe(mesh, inside));
    try {
      mesh.matrixWorld.decompose(position, rotation, scale);
      const id = world.add({ position, rotation, ...def, mesh: solid });
      mesh.removeFromParent();
      return id;
    } finally {
      solid.dispose();
    }
  }

  /** Catches up with a world. It must be given all of that world's changes, in order. */
  update(changes: flat.Changes): void {
    for (const texture of changes.textures) {
      const decoded = (done: Promise<unknown>) => {
        this.ready = this.ready.then(() => done);
      };
      this.#textures.set(texture.key, textureOf(texture, decoded));
    }
    for (const look of changes.looks) this.#looks.set(look.key, { look });
    const fresh = new Map(changes.geometries.map((geometry) => [geometry.key, geometry]));
    for (const piece of changes.added) this.#show(piece, fresh);
    for (const [i, id] of changes.moved.entries()) this.#place(id, changes.poses, 8 * i);
    for (const id of changes.removed) {
      for (const { batch, instance } of this.#shown.get(id)?.instances ?? []) batch.deleteInstance(instance);
      this.#shown.delete(id);
    }
    for (const key of changes.dropped) this.#drop(key);
  }

  /** Returns the piece that a Raycaster met, if it is one of this view's. */
  pieceAt({ object, batchId }: Intersection): flat.ID | undefined {
    return object instanceof Batch && object.parent === this && batchId !== undefined ? object.pieces[batchId] : undefined;
  }

  /** Empties the view, and frees all that it made. It may then follow another world. */
  dispose(): void {
    for (const key of [...this.#parts.keys(), ...this.#looks.keys(), ...this.#textures.keys()]) this.#drop(key);
    this.#shown.clear();
  }

  #show(piece: flat.Arrival, fresh: Map<number, flat.Geometry>): void {
    const parts = this.#parts.get(piece.geometry) ?? this.#divide(known(fresh.get(piece.geometry)), piece);
    this.#parts.set(piece.geometry, parts);
    const instances = parts.map(({ batch, geometry }) => ({ batch, instance: batch.show(geometry, piece.id) }));
    this.#shown.set(piece.id, { centre: piece.centre, instances });
  }

  #divide(geometry: flat.Geometry, piece: flat.Arrival): Part[] {
    const coloured = geometry.colors.length > 0;
    return geometry.groups.map(({ start, count, materialIndex }) => {
      const material = this.#material(materialIndex, piece, coloured);
      const name = `${material.uuid} ${coloured} ${geometry.secondUvs.length > 0}`;
      let batch = this.#batches.get(name);
      if (!batch) {
        batch = new Batch(material);
        batch.name = name;
        this.#batches.set(name, batch);
        this.add(batch);
      }
      return { batch, geometry: batch.addPart(partOf(geometry, start, count)) };
    });
  }

  #material(key: number, piece: flat.Arrival, coloured: boolean): Material {
    const entry = known(this.#looks.get(key));
    const given = this.#options.material?.(entry.look, piece) ?? this.#described.get(entry.look.extras);
    if (given) return given;
    const slot = coloured ? "coloured" : "plain";
    entry[slot] ??= materialOf(entry.look, this.#textures, coloured);
    return entry[slot];
  }

  /** A piece fades by shrinking to its centre. */
  #place(id: flat.ID, poses: Float32Array, at: number): void {
    const { centre, instances } = known(this.#shown.get(id));
    const fade = poses[at + 7] as number;
    rotation.fromArray(poses, at + 3);
    position.fromArray(poses, at).addScaledVector(offset.fromArray(centre).applyQuaternion(rotation), fade);
    matrix.compose(position, rotation, scale.setScalar(Math.max(1 - fade, 1e-3)));
    for (const { batch, instance } of instances) {
      batch.setMatrixAt(instance, matrix);
      batch.boundingBox = batch.boundingSphere = null;
    }
  }

  #drop(key: number): void {
    for (const { batch, geometry } of this.#parts.get(key) ?? []) {
      batch.deletePart(geometry);
      if (batch.parts === 0) {
        this.#batches.delete(batch.name);
        batch.removeFromParent().dispose();
      }
    }
    this.#looks.get(key)?.plain?.dispose();
    this.#looks.get(key)?.coloured?.dispose();
    this.#textures.get(key)?.dispose();
    for (const table of [this.#parts, this.#looks, this.#textures]) table.delete(key);
  }
}

function known<T>(found: T | undefined): T {
  if (found === undefined) throw new Error("The view has missed some of its world's changes.");
  return found;
}
