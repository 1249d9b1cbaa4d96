import { BatchedMesh, type BufferGeometry, type Material } from "three";
import type { ID } from "../calls.js";

/** All that is drawn with one material, in one call. It grows as needed. */
export class Batch extends BatchedMesh {
  /** The piece that each instance is a part of. */
  readonly pieces: ID[] = [];
  /** How many geometries it holds. */
  parts = 0;
  #vertices: number;
  #indices: number;

  constructor(material: Material, vertices = 4096, indices = 3 * vertices) {
    super(16, vertices, indices, material);
    this.#vertices = vertices;
    this.#indices = indices;
    this.castShadow = this.receiveShadow = true;
    this.sortObjects = material.transparent;
    this.frustumCulled = false; // its bounds change with every step, and each instance is culled anyway
  }

  addPart(geometry: BufferGeometry): number {
    const vertices = geometry.getAttribute("position").count;
    const indices = geometry.index?.count ?? 0;
    if (vertices > this.unusedVertexCount || indices > this.unusedIndexCount) {
      // Leaving half of it empty makes the next repacking as far off as this one was dear.
      this.optimize();
      const wantedVertices = 2 * (this.#vertices - this.unusedVertexCount + vertices);
      const wantedIndices = 2 * (this.#indices - this.unusedIndexCount + indices);
      if (wantedVertices > this.#vertices || wantedIndices > this.#indices) {
        this.#vertices = Math.max(this.#vertices, wantedVertices);
        this.#indices = Math.max(this.#indices, wantedIndices);
        this.setGeometrySize(this.#vertices, this.#indices);
      }
    }
    this.parts++;
    return this.addGeometry(geometry);
  }

  deletePart(part: number): void {
    this.parts--;
    this.deleteGeometry(part);
  }

  show(part: number, piece: ID): number {
    if (this.instanceCount === this.maxInstanceCount) this.setInstanceCount(2 * this.maxInstanceCount);
    const instance = this.addInstance(part);
    this.pieces[instance] = piece;
    return instance;
  }
}
