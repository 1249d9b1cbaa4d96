import { type BufferGeometry, type Material, Matrix4, type Mesh, Vector3 } from "three";
import type * as flat from "../calls.js";
import { isPosed, lookOf, materialsOf, stampOf, trianglesOf } from "./geometry.js";

/** Sunder's copy of a mesh. It is at its true size, so that cells aren't stretched and new UVs are in metres, but near the origin, where its digits are. */
export interface Solid {
  handle: flat.Mesh;
  /** From the geometry to the copy. */
  matrix: Matrix4;
  /** For each of its looks, the place of the material in {@link withInside}. */
  slots: number[];
}

/** Returns the materials of a mesh's pieces. */
export function withInside(mesh: Mesh, inside: Material): Material[] {
  const outer = materialsOf(mesh);
  return outer.includes(inside) ? outer : [...outer, inside];
}

function sizeOf(mesh: Mesh): Vector3 {
  mesh.updateWorldMatrix(true, false);
  return new Vector3(
    ...new Vector3()
      .setFromMatrixScale(mesh.matrixWorld)
      .toArray()
      .map((side) => Number(side.toPrecision(5))),
  );
}

/** The triangles to keep copies of, and how many each copy counts for besides its own. */
const budget = 300_000;
const overhead = 100;

/** Keeps the copies of the geometries that were last cut or made, since making one takes far longer than cutting it. */
export class Solids {
  static readonly #all = new WeakMap<flat.Sunder, Solids>();
  readonly #kept = new Map<BufferGeometry, { solid: Solid; stamp: unknown[]; cost: number }>(); // the oldest first
  #cost = 0;

  private constructor(readonly sunder: flat.Sunder) {}

  static of(sunder: flat.Sunder): Solids {
    const solids = Solids.#all.get(sunder) ?? new Solids(sunder);
    Solids.#all.set(sunder, solids);
    return solids;
  }

  get(mesh: Mesh, inside: Material): Solid {
    const kept = this.#kept.get(mesh.geometry);
    const stamp = [...stampOf(mesh), inside, ...sizeOf(mesh)];
    if (kept?.solid.handle.alive && !isPosed(mesh) && stamp.every((part, i) => part === kept.stamp[i])) {
      this.#kept.delete(mesh.geometry);
      this.#kept.set(mesh.geometry, kept);
      return kept.solid;
    }
    const outer = materialsOf(mesh);
    const matrix = new Matrix4().scale(sizeOf(mesh));
    const looks = [...outer.map((material) => lookOf(material)), lookOf(inside, true)];
    const handle = this.sunder.mesh({ ...trianglesOf(mesh), looks, matrix: matrix.equals(new Matrix4()) ? undefined : matrix.elements });
    const solid = { handle, matrix, slots: [...outer.keys(), withInside(mesh, inside).indexOf(inside)] };
    this.set(mesh, inside, solid);
    return solid;
  }

  /** Takes over a solid's handle. */
  set(mesh: Mesh, inside: Material, solid: Solid): void {
    const size = new Vector3().setFromMatrixScale(solid.matrix);
    const { geometry } = mesh;
    const cost = overhead + (geometry.index ?? geometry.getAttribute("position")).count / 3;
    this.#forget({ target: geometry });
    this.#kept.set(geometry, { solid, stamp: isPosed(mesh) ? [] : [...stampOf(mesh), inside, ...size], cost });
    this.#cost += cost;
    geometry.addEventListener("dispose", this.#forget);
  }

  /** Frees the oldest copies that are past the budget, but never the last two. */
  trim(): void {
    for (const target of this.#kept.keys()) {
      if (this.#cost <= budget || this.#kept.size <= 2) return;
      this.#forget({ target });
    }
  }

  readonly #forget = ({ target }: { target: BufferGeometry }): void => {
    const kept = this.#kept.get(target);
    kept?.solid.handle.dispose();
    this.#cost -= kept?.cost ?? 0;
    this.#kept.delete(target);
    target.removeEventListener("dispose", this.#forget);
  };
}
