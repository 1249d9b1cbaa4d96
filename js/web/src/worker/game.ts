import type { Event, EventKind, ID, Mesh, Snapshot, Sunder, Vec3, World, WorldOptions } from "sunder";
import { Vector3 } from "three";
import { type Frame, floorLook, type Sight } from "../messages.js";
import { Yard } from "./yard.js";

export interface Scene {
  sight: Sight;
  /** In joules and metres. A bullet would only chip a building, so against one the gun fires shells, which burst. */
  gun: { energy: number; calibre: number } | { burst: number };
  bombEnergy: number;
  options?: WorldOptions;
  build(yard: Yard): void;
}

const step = 1 / 60;
const gravity = 9.81;
const flightTime = 0.7; // s that a bomb takes to reach its mark
const fuseTime = 3; // s after which one that has hit nothing goes off
const standOff = 0.1; // m from what it hits at which a shell bursts, so that it does so in the open
const eventsPerFrame = 40; // a collapse has more than the page could show
const shownKinds: EventKind[] = ["struck", "severed", "shattered", "crumbled", "crushed", "carved", "pierced", "exploded"];

/** A scene in play: its world, and the weapons. */
export class Game {
  readonly #sunder: Sunder;
  readonly #scene: Scene;
  readonly #world: World;
  readonly #start: Snapshot;
  readonly #bomb: Mesh;
  readonly #centre: Vector3;
  readonly #size: number;
  /** The seconds that each bomb has left. */
  readonly #fuses = new Map<ID, number>();
  /** Seconds that have passed, and are not yet stepped. */
  #owed = 0;

  constructor(sunder: Sunder, scene: Scene) {
    this.#sunder = sunder;
    this.#scene = scene;
    const [low, high] = [new Vector3(...scene.sight.low), new Vector3(...scene.sight.high)];
    this.#centre = low.clone().lerp(high, 0.5);
    this.#size = low.distanceTo(high);

    // The budgets are for one thread of WebAssembly.
    this.#world = sunder.world({ maxAwake: 200, maxBodies: 1500, maxPieces: 24, ...scene.options });
    const yard = new Yard(sunder, this.#world);
    try {
      const floor = yard.block([400, 2, 400], { name: floorLook });
      this.#world.add({ mesh: floor, position: [this.#centre.x, low.y - 1, this.#centre.z], scenery: true, cushion: 3 });
      scene.build(yard);
    } catch (error) {
      this.#world.dispose();
      throw error;
    } finally {
      yard.dispose();
    }
    this.#start = this.#world.snapshot();
    this.#bomb = sunder.ball(0.04 + 0.012 * this.#size, { color: [0.02, 0.02, 0.025, 1], roughness: 0.3 });
  }

  get sight(): Sight {
    return this.#scene.sight;
  }

  /** Steps through the time of one of the page's frames. If that takes longer than the frame did, the world slows down. */
  advance(seconds: number): Frame {
    const deadline = performance.now() + 1000 * seconds;
    const shown: Event[] = [];
    let stepped = 0;
    this.#owed += seconds;
    while (this.#owed > step / 2) {
      this.#world.step(step);
      stepped += step;
      const events = this.#world.events({ kinds: shownKinds });
      this.#burnFuses(events);
      shown.push(...events);
      this.#owed = performance.now() < deadline ? this.#owed - step : 0;
    }
    const blasts = shown.filter(({ kind }) => kind === "exploded");
    const others = shown.filter(({ kind, speed }) => kind !== "exploded" && (kind !== "struck" || speed > 3));
    return { seconds: stepped, changes: this.#world.changes(), events: [...blasts, ...others.slice(0, eventsPerFrame)] };
  }

  slice(eye: Vec3, from: Vec3, to: Vec3): void {
    this.#world.cut(this.#sunder.stroke(eye, from, to));
  }

  /** Fires the gun, and returns where to show a spark. */
  shoot(origin: Vec3, direction: Vec3): { point: Vec3; radius: number } | undefined {
    const hit = this.#world.raycast(origin, direction);
    const { gun } = this.#scene;
    if ("calibre" in gun) this.#world.shoot({ origin, direction, ...gun });
    else if (hit) this.#world.explode(new Vector3(...hit.normal).multiplyScalar(standOff).add(new Vector3(...hit.point)), gun.burst);
    return hit && { point: hit.point, radius: this.#size / 25 };
  }

  /** Lobs a bomb from below the eye, on an arc to what the ray meets. */
  throwBomb(eye: Vec3, direction: Vec3): void {
    const [origin, aim] = [new Vector3(...eye), new Vector3(...direction)];
    const reach = origin.distanceTo(this.#centre) + this.#size;
    const distance = this.#world.raycast(origin, aim, { reach })?.distance ?? reach;
    const mark = origin.clone().addScaledVector(aim, distance);
    const position = origin.clone().lerp(mark, 0.3);
    position.y -= 0.25 * (position.y - this.sight.low[1]);
    const velocity = mark.sub(position).divideScalar(flightTime);
    velocity.y += (gravity * flightTime) / 2;
    this.#fuses.set(this.#world.add({ mesh: this.#bomb, material: "plastic", unbreakable: true, position, velocity }), fuseTime);
  }

  reset(): void {
    this.#world.restore(this.#start);
    this.#fuses.clear();
  }

  glb(): Uint8Array<ArrayBuffer> {
    return this.#world.glb();
  }

  dispose(): void {
    for (const handle of [this.#world, this.#start, this.#bomb]) handle.dispose();
  }

  #burnFuses(events: Event[]): void {
    for (const [id, left] of this.#fuses) {
      const bomb = this.#world.piece(id);
      const struck = events.some(({ kind, piece, other }) => kind === "struck" && (piece === id || other === id));
      if (bomb && !struck && left > 0) {
        this.#fuses.set(id, left - step);
        continue;
      }
      this.#fuses.delete(id);
      if (!bomb) continue; // a blade has defused it
      this.#world.remove(id);
      this.#world.explode(bomb.centre, this.#scene.bombEnergy);
    }
  }
}
