// Usage: npm run bench [-- MODEL]   Times a slice and a shatter beside three-pinata, each until the pieces' buffers are in JavaScript's hands.
import { readFileSync } from "node:fs";
import { DestructibleMesh, FractureOptions } from "@dgreenheck/three-pinata";
import { init } from "sunder";
import { BufferAttribute, BufferGeometry, Vector3 } from "three";

const sunder = await init();
const name = process.argv[2];
const model = name ? sunder.readModel({ name, bytes: readFileSync(name) }).mesh() : sunder.asset("statue").mesh;
const { positions, normals, indices } = model.triangles();
const mesh = sunder.mesh({ positions, normals, indices });
const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
geometry.setAttribute("position", new BufferAttribute(positions, 3)).setAttribute("normal", new BufferAttribute(normals, 3));
const peer = new DestructibleMesh(geometry);

const centre = new Vector3(...mesh.measure().centre);
const planes = Array.from({ length: 15 }, (_, i) => new Vector3().setFromSphericalCoords(1, Math.acos((i + 0.5) / 15), 2.4 * i));
const sites = sunder.shatter(mesh, { pieces: 100, exact: true, pattern: "even" }).map((piece) => new Vector3(...piece.measure().centre));

/** Returns the median over some cases of each one's best time, going round them for three seconds. */
function milliseconds(cases, job) {
  const best = cases.map(() => Number.POSITIVE_INFINITY);
  for (const end = performance.now() + 3000; performance.now() < end; ) {
    for (const [i, each] of cases.entries()) {
      const start = performance.now();
      job(each);
      best[i] = Math.min(best[i], performance.now() - start);
    }
  }
  return best.sort((a, b) => a - b)[best.length >> 1];
}

function fetchAll(pieces) {
  for (const piece of pieces) {
    piece.triangles();
    piece.dispose();
  }
}

function race(work, cases, ourJob, theirJob) {
  const [ours, theirs] = [milliseconds(cases, ourJob), milliseconds(cases, theirJob)];
  console.log(`| ${work} | ${ours.toFixed(2)} ms | ${theirs.toFixed(1)} ms | ${(theirs / ours).toFixed(1)}x |`);
}

console.log("| work | Sunder | three-pinata | ratio |\n| --- | --- | --- | --- |");
race(
  `slice ${indices.length / 3} triangles`,
  planes,
  (normal) => fetchAll(sunder.slice(mesh, { normal, offset: normal.dot(centre) })),
  (normal) => peer.slice(normal, centre),
);
race(
  `shatter them at ${sites.length} sites`,
  [sites],
  () => fetchAll(sunder.shatter(mesh, { sites })),
  () => peer.fracture(new FractureOptions({ fragmentCount: sites.length, voronoiOptions: { mode: "3D", seedPoints: sites } })),
);
