import { type Material, Matrix3, Matrix4, Mesh, Plane, Vector3 } from "three";
import type * as flat from "../calls.js";
import { checkMesh, geometryOf, materialsOf, trianglesOf } from "./geometry.js";
import { type Solid, Solids, withInside } from "./solids.js";

interface PieceOptions {
  /** The material of the new faces. The default is that of an earlier cut, or else the mesh's first. */
  inside?: Material;
  /** Puts each piece's origin at its centre of mass, as a physics engine wants. Otherwise it has the mesh's transform. */
  centre?: boolean;
}

export interface CutOptions extends flat.CutOptions, PieceOptions {}

/** Its points are in the world. */
export interface ShatterOptions extends flat.ShatterOptions, PieceOptions {}

/** The material that each piece's cuts show. */
const insides = new WeakMap<Mesh, Material>();

/**
 * Cuts a mesh along a plane in the world, or the blade of `sunder.stroke`, and returns the pieces.
 * They take its place in its parent. If the blade misses, the only piece is the mesh itself.
 */
export function cut(sunder: flat.Sunder, mesh: Mesh, blade: Plane | flat.BladeInit, options: CutOptions = {}): Mesh[] {
  const { inside, centre, ...rest } = options;
  const { limits = [], ...plane } = "constant" in blade ? { normal: blade.normal, offset: -blade.constant } : blade;
  return divide(sunder, mesh, options, (solid, fromWorld) => {
    const turn = new Matrix3().getNormalMatrix(fromWorld);
    const moved = ({ normal, offset = 0 }: flat.PlaneInit) => {
      const own = new Plane(new Vector3(...normal), -offset).normalize().applyMatrix4(fromWorld, turn);
      return { normal: own.normal, offset: -own.constant };
    };
    return sunder.slice(solid, { ...moved(plane), limits: limits.map(moved) }, rest);
  });
}

/** Closes a mesh ahead of its first cut, which would otherwise take many times as long as a later one. */
export function prepare(sunder: flat.Sunder, mesh: Mesh, { inside }: Pick<PieceOptions, "inside"> = {}): void {
  divide(sunder, mesh, inside ? { inside } : {}, (solid) => sunder.slice(solid, { normal: [0, 1, 0], offset: 1e30 }));
}

/** Breaks a mesh, and returns the pieces. They take its place in its parent. */
export function shatter(sunder: flat.Sunder, mesh: Mesh, options: ShatterOptions = {}): Mesh[] {
  const { inside, centre, point, sites, ...rest } = options;
  return divide(sunder, mesh, options, (solid, fromWorld) => {
    const moved = (place: Iterable<number>) => new Vector3(...place).applyMatrix4(fromWorld);
    return sunder.shatter(solid, { ...rest, point: point && moved(point), sites: sites?.map(moved) });
  });
}

/** Takes a tool's volume out of a mesh, each where it is in the world, and returns what is left. That takes its place in its parent. */
export function subtract(sunder: flat.Sunder, mesh: Mesh, tool: Mesh, options: CutOptions = {}): Mesh[] {
  const { inside, centre, ...rest } = options;
  return divide(sunder, mesh, options, (solid, fromWorld, keep) => {
    const { positions, normals, indices } = trianglesOf(tool);
    const shape = keep(sunder.mesh({ positions, normals, indices }));
    tool.updateWorldMatrix(true, false);
    return sunder.subtract(solid, keep(shape.transformed(fromWorld.clone().multiply(tool.matrixWorld).elements)), rest);
  });
}

type Keep = (made: flat.Mesh) => flat.Mesh;

/** Has a mesh divided. The work is given the matrix from the world to its solid, and what it keeps is disposed of after it. */
function divide(
  sunder: flat.Sunder,
  mesh: Mesh,
  { inside, centre = false }: PieceOptions,
  work: (solid: flat.Mesh, fromWorld: Matrix4, keep: Keep) => flat.Mesh[],
): Mesh[] {
  checkMesh(mesh);
  mesh.updateWorldMatrix(true, false);
  if (mesh.matrixWorld.determinant() === 0) throw new Error("the mesh is scaled to nothing");
  const inner = inside ?? insides.get(mesh) ?? (materialsOf(mesh)[0] as Material);
  const solids = Solids.of(sunder);
  const made: flat.Mesh[] = [];
  const keep: Keep = (handle) => {
    made.push(handle);
    return handle;
  };
  try {
    const solid = solids.get(mesh, inner);
    const parts = work(solid.handle, mesh.matrixWorld.clone().invert().premultiply(solid.matrix), keep);
    if (parts.length === 1 && parts[0]?.same(solid.handle)) {
      keep(parts[0]);
      return [mesh];
    }
    const pieces = parts.map((handle) => {
      const part = { ...solid, handle, matrix: solid.matrix.clone() };
      const piece = pieceOf(mesh, part, inner);
      if (centre) recentre(piece, part);
      insides.set(piece, inner);
      solids.set(piece, inner, part);
      return piece;
    });
    replace(mesh, pieces);
    return pieces;
  } finally {
    for (const handle of made) handle.dispose();
    solids.trim();
  }
}

function pieceOf(whole: Mesh, { handle, matrix, slots }: Solid, inside: Material): Mesh {
  const triangles = handle.triangles();
  const geometry = geometryOf(triangles);
  if (!matrix.equals(new Matrix4())) geometry.applyMatrix4(matrix.clone().invert());
  for (const { start, count, materialIndex } of triangles.groups) geometry.addGroup(start, count, slots[materialIndex]);
  const materials = withInside(whole, inside);
  const piece = new Mesh(geometry, materials.length > 1 || Array.isArray(whole.material) ? materials : inside);
  const { name, visible, castShadow, receiveShadow, renderOrder, frustumCulled, matrixAutoUpdate } = whole;
  Object.assign(piece, { name, visible, castShadow, receiveShadow, renderOrder, frustumCulled, matrixAutoUpdate });
  piece.userData = { ...whole.userData };
  piece.layers.mask = whole.layers.mask;
  piece.position.copy(whole.position);
  piece.quaternion.copy(whole.quaternion);
  piece.scale.copy(whole.scale);
  piece.matrix.copy(whole.matrix);
  piece.matrixWorldNeedsUpdate = true;
  return piece;
}

function recentre(piece: Mesh, { handle, matrix }: Solid): void {
  const middle = new Vector3(...handle.measure().centre).applyMatrix4(matrix.clone().invert());
  piece.geometry.translate(-middle.x, -middle.y, -middle.z);
  piece.matrix.setPosition(piece.position.copy(middle).applyMatrix4(piece.matrix));
  matrix.multiply(new Matrix4().setPosition(middle));
}

/** Puts pieces in a mesh's place, and gives each of its children to the nearest. */
function replace(mesh: Mesh, pieces: Mesh[]): void {
  for (const piece of pieces) mesh.parent?.add(piece);
  for (const child of pieces.length > 0 ? [...mesh.children] : []) {
    const place = child.getWorldPosition(new Vector3());
    const distances = pieces.map((piece) => {
      if (!piece.geometry.boundingBox) piece.geometry.computeBoundingBox();
      return piece.geometry.boundingBox?.distanceToPoint(piece.worldToLocal(place.clone())) ?? 0;
    });
    pieces[distances.indexOf(distances.reduce((a, b) => Math.min(a, b)))]?.attach(child);
  }
  mesh.removeFromParent();
}
