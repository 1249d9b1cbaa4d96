import { BufferAttribute, BufferGeometry, type Material, type Mesh, type MeshStandardMaterial, Vector3 } from "three";
import type { GroupInit, LookInit, MeshDef, Triangles } from "../calls.js";

const attributes = [
  ["position", "positions", 3],
  ["normal", "normals", 3],
  ["uv", "uvs", 2],
  ["uv1", "secondUvs", 2],
  ["color", "colors", 4],
] as const;

/** Returns an attribute as plain floats, however it is packed. A missing alpha is 1. */
function floatsOf(geometry: BufferGeometry, name: string, width: number): Float32Array | undefined {
  const attribute = geometry.getAttribute(name);
  if (!attribute) return undefined;
  if (attribute instanceof BufferAttribute && attribute.array instanceof Float32Array && attribute.itemSize === width)
    return attribute.array;
  const floats = new Float32Array(width * attribute.count).fill(1);
  for (let i = 0; i < attribute.count; i++) {
    for (let part = 0; part < Math.min(width, attribute.itemSize); part++) floats[width * i + part] = attribute.getComponent(i, part);
  }
  return floats;
}

/** Returns the positions of a mesh as its skeleton and morph targets have them now. */
function posedPositions(mesh: Mesh): Float32Array {
  const point = new Vector3();
  const floats = new Float32Array(3 * mesh.geometry.getAttribute("position").count);
  for (let i = 0; 3 * i < floats.length; i++) mesh.getVertexPosition(i, point).toArray(floats, 3 * i);
  return floats;
}

export const materialsOf = (mesh: Mesh): Material[] => [mesh.material].flat();

export function checkMesh(mesh: Mesh): void {
  if (!mesh?.isMesh || !mesh.geometry.getAttribute("position")) throw new TypeError("Sunder needs a Mesh whose geometry has positions");
  if ("isInstancedMesh" in mesh || "isBatchedMesh" in mesh) throw new TypeError("Sunder needs one Mesh, and not a set of instances");
}

export const isPosed = (mesh: Mesh): boolean => "isSkinnedMesh" in mesh || (mesh.morphTargetInfluences ?? []).some(Boolean);

/** Returns all that a mesh's triangles depend on, but for its pose, as values that can be compared one by one. */
export function stampOf({ geometry, material }: Mesh): unknown[] {
  const buffers = [geometry.index, ...attributes.map(([name]) => geometry.getAttribute(name))];
  const versions = buffers.map((buffer) => buffer && ("data" in buffer ? buffer.data : buffer).version);
  return [...buffers, JSON.stringify([versions, geometry.groups, geometry.drawRange]), ...[material].flat()];
}

/** Returns the triangles that a mesh draws, in its own coordinates. */
export function trianglesOf(mesh: Mesh): MeshDef {
  checkMesh(mesh);
  const { geometry } = mesh;
  const [positions = [], normals, uvs, secondUvs, colors] = attributes.map(([name, , width]) => floatsOf(geometry, name, width));
  const all = geometry.index?.array ?? Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
  const first = geometry.drawRange.start;
  const indices = all.subarray(first, first + geometry.drawRange.count);
  const groups: GroupInit[] = [];
  for (const { start, count, materialIndex } of Array.isArray(mesh.material) ? geometry.groups : []) {
    const from = Math.max(start - first, 0);
    const to = Math.min(start + count - first, indices.length);
    if (to > from) groups.push({ start: from, count: to - from, materialIndex });
  }
  return { uvs, secondUvs, colors, indices, groups, ...(isPosed(mesh) ? { positions: posedPositions(mesh) } : { positions, normals }) };
}

/** Returns the look that stands for a material. Its extras name the material, and the rest is for a GLB. */
export function lookOf(material: Material, interior = false): LookInit {
  const { color, metalness, roughness } = material as Partial<MeshStandardMaterial>;
  return {
    name: material.name,
    color: [...(color ?? [1, 1, 1]), material.opacity].map((level) => Math.min(level, 1)),
    metallic: metalness,
    roughness,
    interior,
    extras: extrasOf(material),
  };
}

export const extrasOf = (material: Material): string => JSON.stringify({ uuid: material.uuid });

/** Returns a geometry with no groups, which shares the buffers. */
export function geometryOf(triangles: Triangles): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(triangles.indices, 1));
  for (const [name, field, width] of attributes) {
    if (triangles[field].length > 0) geometry.setAttribute(name, new BufferAttribute(triangles[field], width));
  }
  return geometry;
}

/** Returns a run of triangles with only its own vertices. It always has UVs, so that all of one material can share a batch. */
export function partOf(whole: Triangles, start: number, count: number): BufferGeometry {
  const places = new Int32Array(whole.positions.length / 3).fill(-1);
  const kept: number[] = [];
  const indices = whole.indices.subarray(start, start + count).map((vertex) => {
    if (places[vertex] === -1) places[vertex] = kept.push(vertex) - 1;
    return places[vertex] as number;
  });
  const part = { ...whole, indices };
  for (const [, field, width] of attributes) {
    const from = whole[field];
    const to = new Float32Array(from.length > 0 || field === "uvs" ? width * kept.length : 0);
    for (let i = 0; i < to.length; i++) to[i] = from[width * (kept[Math.floor(i / width)] as number) + (i % width)] ?? 0;
    part[field] = to;
  }
  return geometryOf(part);
}
