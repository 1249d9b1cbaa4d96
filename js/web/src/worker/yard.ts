import type { AssetName, LookInit, Mesh, PropDef, Sunder, Vec3, World } from "sunder";
import { Color, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";

/** Returns a matt look of an sRGB colour. */
export const paint = (colour: number, look: LookInit = {}): LookInit => ({ color: [...new Color(colour), 1], roughness: 0.9, ...look });

/** Returns a colour in one of a few shades, so that stones differ and yet share draw calls. */
export const weathered = (colour: number): number =>
  new Color(colour).multiplyScalar(1 - 0.11 * Math.floor(3 * MathUtils.seededRandom())).getHex();

/** Returns a turn about the upright. */
export const yaw = (angle: number): Quaternion => new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), angle);

/** Returns a point on a level circle about the origin. Angles start at z. */
export const around = (radius: number, y: number, angle: number): Vec3 => [radius * Math.sin(angle), y, radius * Math.cos(angle)];

/** Makes the meshes of a scene, each only once, and frees them when it is built. */
export class Yard {
  readonly #meshes = new Map<string, Mesh>();

  constructor(
    readonly sunder: Sunder,
    readonly world: World,
  ) {
    MathUtils.seededRandom(1);
  }

  block(size: Vec3, look: LookInit): Mesh {
    return this.#once([size, look], () => this.sunder.block(size, look));
  }

  /** Returns the convex solid around some points. Its cuts show the colour `inside`, or else its own. */
  hull(points: Vec3[], look: LookInit, inside?: number): Mesh {
    return this.#once([points, look, inside], () => {
      const geometry = new ConvexGeometry(points.map((point) => new Vector3(...point)));
      const looks = [look, { ...(inside === undefined ? look : paint(inside)), interior: true }];
      return this.sunder.mesh({
        positions: geometry.getAttribute("position").array,
        normals: geometry.getAttribute("normal").array,
        looks,
      });
    });
  }

  /** Returns an upright cylinder or cone, which stands on the origin. */
  drum(bottom: number, top: number, height: number, look: LookInit, sides = 16): Mesh {
    const ring = (radius: number, y: number) => Array.from({ length: sides }, (_, i) => around(radius, y, (2 * Math.PI * i) / sides));
    return this.hull([...ring(bottom, 0), ...ring(top, height)], look);
  }

  /** Returns a convex outline in x and y, drawn out from one z to another. */
  prism(outline: [number, number][], back: number, front: number, look: LookInit): Mesh {
    return this.hull(
      outline.flatMap(([x, y]) => [back, front].map((z): Vec3 => [x, y, z])),
      look,
    );
  }

  /** Returns a triangular wall that stands on the origin, and faces along z. */
  gable(halfSpan: number, height: number, back: number, front: number, look: LookInit): Mesh {
    return this.prism(
      [
        [-halfSpan, 0],
        [halfSpan, 0],
        [0, height],
      ],
      back,
      front,
      look,
    );
  }

  /** Returns the boards that lie on such gables. */
  roof(halfSpan: number, height: number, halfLength: number, colour: number): Mesh[] {
    const [boards, overhang, thickness] = [5, 1.12, 0.12];
    const slope = (share: number, side: number, lift: number): [number, number] => [side * share * halfSpan, (1 - share) * height + lift];
    return [-1, 1].flatMap((side) =>
      Array.from({ length: boards }, (_, i) => {
        const [upper, lower] = [(overhang * i) / boards, (overhang * (i + 1)) / boards];
        // The lower edge is thicker, so that they seem to lap.
        const outline = [slope(upper, side, 0), slope(lower, side, 0), slope(lower, side, 1.6 * thickness), slope(upper, side, thickness)];
        return this.prism(outline, -halfLength, halfLength, paint(weathered(colour)));
      }),
    );
  }

  /** Stands a built-in model on a point, and returns the height of its top. */
  stand(name: AssetName, [x, y, z]: Vec3, { scale = 1, ...def }: Partial<PropDef> & { scale?: number } = {}): number {
    const { mesh: original, material } = this.#asset(name);
    const mesh = this.#once([name, scale], () => original.transformed(new Matrix4().makeScale(scale, scale, scale).elements));
    const { low, high } = mesh.measure();
    this.world.add({ mesh, material, position: [x, y - low[1], z], asleep: true, ...def });
    return y + high[1] - low[1];
  }

  dispose(): void {
    for (const mesh of this.#meshes.values()) mesh.dispose();
  }

  #asset(name: AssetName) {
    const asset = assets.get(name) ?? this.sunder.asset(name);
    assets.set(name, asset);
    return asset;
  }

  #once(description: unknown, make: () => Mesh): Mesh {
    const key = JSON.stringify(description);
    const mesh = this.#meshes.get(key) ?? make();
    this.#meshes.set(key, mesh);
    return mesh;
  }
}

/** Kept from scene to scene, as their textures are slow to paint. */
const assets = new Map<AssetName, ReturnType<Sunder["asset"]>>();
