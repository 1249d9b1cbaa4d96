import type { Vec3 } from "sunder";
import {
  Box3,
  DirectionalLight,
  Fog,
  HemisphereLight,
  MathUtils,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Sight } from "../messages.js";
import { ambient, daylight, haze, landscape, toSun } from "./landscape.js";

const [headerHeight, footerHeight] = [60, 140]; // CSS pixels that the buttons and their margins take
const ambientStrength = 0.8;
const mostPixels = 2.5e6; // dense screens have more than their GPUs can shade in time

/** The renderer, the camera, the light and the landscape. It draws only when something has changed. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(40);
  readonly orbit: OrbitControls;
  /** Whether the picture is out of date. */
  stale = true;

  #height = 1;
  readonly #renderer: WebGLRenderer;
  readonly #sun = new DirectionalLight(0xffefd6, 2.7);
  readonly #skylight = new HemisphereLight(ambient.above, ambient.below, Math.PI * ambientStrength);
  readonly #daylight = daylight();
  readonly #landscape = landscape();
  readonly #sight = new Box3();

  constructor(readonly canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.shadowMap.enabled = true;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(Math.min(MathUtils.ceilPowerOfTwo(devicePixelRatio * Math.max(screen.width, screen.height)), 2048));
    this.#sun.shadow.radius = 2;
    this.scene.environmentIntensity = ambientStrength;
    this.scene.fog = new Fog(haze, 60, 800);
    this.scene.add(this.#sun, this.#sun.target, this.#skylight, this.#landscape);

    this.orbit = new OrbitControls(this.camera, canvas);
    this.orbit.enablePan = false;
    this.orbit.maxPolarAngle = Math.PI / 2;
    const outdate = () => {
      this.stale = true;
    };
    this.orbit.addEventListener("change", outdate);
    canvas.addEventListener("webglcontextrestored", outdate);
    this.frame({ low: [-5, 0, -5], high: [5, 10, 5] }); // the empty meadow, until there is a scene
    this.#resize();
    new ResizeObserver(() => this.#resize()).observe(canvas);
  }

  /** Fits the camera, the shadows and the landscape to a new scene. */
  frame({ low, high }: Sight): void {
    this.#sight.set(new Vector3(...low), new Vector3(...high));
    const centre = this.#sight.getCenter(this.orbit.target);
    const size = this.#sight.getSize(new Vector3()).length();
    this.#landscape.position.copy(centre).setY(low[1] - size / 1000); // under any ground of the model's own
    this.#landscape.scale.setScalar(Math.max(1, size / 30));

    this.#sun.target.position.copy(centre);
    this.#sun.position.copy(centre).addScaledVector(toSun, 2 * size);
    this.#sun.shadow.normalBias = size / 400;
    Object.assign(this.#sun.shadow.camera, { left: -size, right: size, top: size, bottom: -size, near: 0, far: 5 * size });
    this.#sun.shadow.camera.updateProjectionMatrix();

    Object.assign(this.camera, { near: size / 30, far: 1200 * this.#landscape.scale.x });
    Object.assign(this.orbit, { minDistance: 0.4 * size, maxDistance: 5 * size });
    this.camera.position.setFromSphericalCoords(this.#fittingDistance(), 1.47, 0.3).add(centre);
    this.camera.updateProjectionMatrix();
    this.orbit.update();
    this.stale = true;
  }

  /** Metal is black with nothing to reflect. Other scenes go without, since the shaders for that are slow to compile. */
  setReflections(wanted: boolean): void {
    this.scene.environment = wanted ? this.#daylight : null;
    this.#skylight.visible = !wanted;
  }

  /** Returns the direction from the eye through a place on the canvas, in CSS pixels. */
  aim(x: number, y: number): Vector3 {
    this.camera.updateMatrixWorld();
    const onScreen = new Vector3((2 * x) / this.canvas.clientWidth - 1, 1 - (2 * y) / this.canvas.clientHeight, 0.5);
    return onScreen.unproject(this.camera).sub(this.camera.position).normalize();
  }

  get eye(): Vec3 {
    return this.camera.position.toArray();
  }

  draw(): void {
    if (this.stale) this.#renderer.render(this.scene, this.camera);
    this.stale = false;
  }

  /** Returns how far off the sight fits the screen, clear of the buttons. */
  #fittingDistance(): number {
    const { x, y, z } = this.#sight.getSize(new Vector3());
    const clear = Math.max(1 - (headerHeight + footerHeight) / this.#height, 0.6);
    const height = Math.max(y / clear, (1.15 * Math.max(x, z)) / this.camera.aspect);
    return height / 2 / Math.tan(MathUtils.degToRad(this.camera.fov / 2)) + z / 2;
  }

  #resize(): void {
    const [width, height] = [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2, Math.sqrt(mostPixels / (width * height))));
    const before = this.#fittingDistance();
    this.#height = height;
    this.camera.setViewOffset(width, height, 0, (footerHeight - headerHeight) / 2, width, height);
    this.camera.position.lerp(this.orbit.target, 1 - this.#fittingDistance() / before);
    this.stale = true;
  }
}
