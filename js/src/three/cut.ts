import { type Material, Matrix3, Matrix4, Mesh, Plane, Vector3 } from "three";
import type * as flat from "../calls.js";
import { geometryOf, lookOf, materialsOf, trianglesOf } from "./geometry.js";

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

/**
 * Has a mesh divided at its true size, so that cells aren't stretched and new UVs are in metres, but about its own origin,
 * where its digits are. The work is given the matrix from the world to that space, and what it keeps is disposed of after it.
 */
function divide(
  sunder: flat.Sunder,
  mesh: Mesh,
  { inside, centre }: PieceOptions,
  work: (solid: flat.Mesh, fromWorld: Matrix4, keep: Keep) => flat.Mesh[],
): Mesh[] {
  const triangles = trianglesOf(mesh);
  const outer = materialsOf(mesh);
  const inner = inside ?? insides.get(mesh) ?? (outer[0] as Material);
  const made: flat.Mesh[] = [];
  const keep: Keep = (handle) => {
    made.push(handle);
    return handle;
  };
  try {
    mesh.updateWorldMatrix(true, false);
    if (mesh.matrixWorld.determinant() === 0) throw new Error("the mesh is scaled to nothing");
    const size = new Vector3().setFromMatrixScale(mesh.matrixWorld);
    const scale = new Matrix4().scale(size);
    const scaled = size.distanceTo({ x: 1, y: 1, z: 1 }) > 1e-6;
    const apply = (matrix: Matrix4, to: flat.Mesh) => (scaled ? keep(to.transformed(matrix.elements)) : to);

    const whole = keep(sunder.mesh({ ...triangles, looks: [...outer.map((material) => lookOf(material)), lookOf(inner, true)] }));
    const solid = apply(scale, whole);
    const parts = work(solid, mesh.matrixWorld.clone().invert().premultiply(scale), keep).map(keep);
    if (parts.length === 1 && parts[0]?.same(solid)) return [mesh];
    scale.invert();
    const pieces = parts.map((part) => pieceOf(mesh, apply(scale, part), inner, centre));
    if (pieces.length > 0) mesh.parent?.add(...pieces);
    mesh.removeFromParent();
    return pieces;
  } finally {
    for (const handle of made) handle.dispose();
  }
}

function pieceOf(whole: Mesh, part: flat.Mesh, inside: Material, centre = false): Mesh {
  const outer = materialsOf(whole);
  const materials = outer.includes(inside) ? outer : [...outer, inside];
  const triangles = part.triangles();
  const geometry = geometryOf(triangles);
  for (const { start, count, materialIndex } of triangles.groups) {
    geometry.addGroup(start, count, materialIndex < outer.length ? materialIndex : materials.indexOf(inside));
  }
  const piece = new Mesh(geometry, materials.length > 1 || Array.isArray(whole.material) ? materials : inside);
  const { name, visible, castShadow, receiveShadow, renderOrder, frustumCulled, matrixAutoUpdate } = whole;
  Object.assign(piece, { name, visible, castShadow, receiveShadow, renderOrder, frustumCulled, matrixAutoUpdate });
  piece.userData = { ...whole.userData };
  piece.layers.mask = whole.layers.mask;
  piece.position.copy(whole.position);
  piece.quaternion.copy(whole.quaternion);
  piece.scale.copy(whole.scale);
  piece.matrix.copy(whole.matrix);
  if (centre) {
    const middle = new Vector3(...part.measure().centre);
    geometry.translate(-middle.x, -middle.y, -middle.z);
    piece.matrix.setPosition(piece.position.copy(middle).applyMatrix4(whole.matrix));
  }
  piece.matrixWorldNeedsUpdate = true;
  insides.set(piece, inside);
  return piece;
}
