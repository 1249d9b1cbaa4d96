import type { Event } from "sunder";
import { Color, InstancedBufferAttribute, InstancedBufferGeometry, MathUtils, Mesh, PlaneGeometry, ShaderMaterial, Vector3 } from "three";

interface Kind {
  colour: Color;
  opacity: number;
  /** s */
  life: number;
  /** Its radius at the end, and how far it flies, as shares of the burst's radius. */
  radius: number;
  reach: number;
}

const dust: Kind = { colour: new Color(0xd8ccb4), opacity: 0.4, life: 1.3, radius: 0.9, reach: 1 };
const smoke: Kind = { colour: new Color(0x77706a), opacity: 0.45, life: 2, radius: 0.6, reach: 1 };
const fire: Kind = { colour: new Color(0xff8a1e), opacity: 1, life: 0.55, radius: 0.6, reach: 0.75 };
const flash: Kind = { colour: new Color(0xfff0b0), opacity: 1, life: 0.18, radius: 0.9, reach: 0.1 };
const spark: Kind = { colour: new Color(0xffd36b), opacity: 1, life: 0.5, radius: 0.05, reach: 2.4 };

const capacity = 400;

const vertexShader = `
  attribute vec4 ball, tint;
  varying vec4 colour;
  varying vec2 corner;
  void main() {
    colour = tint;
    corner = position.xy;
    // It is drawn at its near side, so that the surface that it comes from doesn't slice it.
    vec3 centre = (modelViewMatrix * vec4(ball.xyz, 1.0)).xyz;
    gl_Position = projectionMatrix * vec4(centre + ball.w * (vec3(corner, 0.0) - normalize(centre)), 1.0);
  }`;

const fragmentShader = `
  varying vec4 colour;
  varying vec2 corner;
  void main() {
    gl_FragColor = vec4(colour.rgb, colour.a * (1.0 - smoothstep(0.15, 1.0, length(corner))));
    #include <colorspace_fragment>
  }`;

/** Dust, smoke and flashes: soft discs that swell, slow down and fade. */
export class Puffs extends Mesh<InstancedBufferGeometry> {
  #alive: { kind: Kind; start: Vector3; flight: Vector3; radius: number; age: number }[] = [];
  readonly #balls = new InstancedBufferAttribute(new Float32Array(4 * capacity), 4);
  readonly #tints = new InstancedBufferAttribute(new Float32Array(4 * capacity), 4);

  constructor() {
    super(new InstancedBufferGeometry(), new ShaderMaterial({ vertexShader, fragmentShader, transparent: true, depthWrite: false }));
    const square = new PlaneGeometry(2, 2);
    this.geometry.setIndex(square.index).setAttribute("position", square.getAttribute("position"));
    this.geometry.setAttribute("ball", this.#balls).setAttribute("tint", this.#tints);
    this.geometry.instanceCount = 0;
    this.frustumCulled = false;
    this.renderOrder = 1;
  }

  show({ kind, point, size, energy }: Event): void {
    const at = new Vector3(...point);
    if (kind === "exploded") {
      const radius = 0.04 * Math.cbrt(energy);
      this.#burst(smoke, 14, at, radius);
      this.#burst(fire, 16, at, radius);
      this.#burst(spark, 30, at, radius);
      this.#burst(flash, 2, at, radius);
    } else if (this.#alive.length < capacity / 2) {
      this.#burst(dust, kind === "shattered" ? 4 : 1, at, MathUtils.clamp(0.6 * size, 0.05, 1));
    }
  }

  /** Marks where a bullet has hit. */
  spark(at: Vector3, radius: number): void {
    this.#burst(dust, 5, at, radius);
    this.#burst(spark, 10, at, radius);
    this.#burst(flash, 1, at, radius / 2);
  }

  clearAir(): void {
    this.#alive = [];
    this.geometry.instanceCount = 0;
  }

  /** Ages the puffs, and reports whether the picture has changed. */
  advance(seconds: number): boolean {
    if (this.#alive.length === 0) return false;
    this.#alive = this.#alive.filter(({ age }) => age < 1).slice(-capacity);
    const place = new Vector3();
    for (const [i, puff] of this.#alive.entries()) {
      const { kind, start, flight, radius, age } = puff;
      const spread = 1 - (1 - age) ** 4;
      place.copy(start).addScaledVector(flight, spread);
      this.#balls.setXYZW(i, place.x, place.y + 0.5 * radius * age, place.z, radius * (0.4 + 0.6 * spread));
      this.#tints.setXYZW(i, kind.colour.r, kind.colour.g, kind.colour.b, kind.opacity * (1 - age));
      puff.age += seconds / kind.life;
    }
    this.geometry.instanceCount = this.#alive.length;
    this.#balls.needsUpdate = this.#tints.needsUpdate = true;
    return true;
  }

  #burst(kind: Kind, count: number, start: Vector3, radius: number): void {
    for (let i = 0; i < count; i++) {
      const flight = new Vector3().randomDirection().multiplyScalar(radius * kind.reach * MathUtils.randFloat(0.4, 1));
      const puff = { kind, start, flight, radius: radius * kind.radius * MathUtils.randFloat(0.7, 1.2), age: 0 };
      // They are drawn in order, and dust must not blot out a flash.
      if (kind === dust) this.#alive.unshift(puff);
      else this.#alive.push(puff);
    }
  }
}
