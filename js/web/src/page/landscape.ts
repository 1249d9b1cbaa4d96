// The sky, the meadow and the distant woods. They are only drawn, and are painted here so that there is nothing to download.
import {
  BackSide,
  type BufferGeometry,
  CanvasTexture,
  CircleGeometry,
  Color,
  ConeGeometry,
  EquirectangularReflectionMapping,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  RepeatWrapping,
  SphereGeometry,
  SRGBColorSpace,
  type Texture,
  Vector3,
} from "three";

export const haze = "#d3e2ec";
/** It is paler than the sky, which would turn the shadows blue. */
export const ambient = { above: "#c3d3ee", below: "#b0a58c" };
export const toSun = new Vector3(-0.55, 0.62, 0.56).normalize();

const between = (low: number, high: number) => MathUtils.lerp(low, high, MathUtils.seededRandom());

function painted(width: number, height: number, paint: (pen: CanvasRenderingContext2D) => void): Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  paint(canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

/** Paints a soft ellipse. The colour is in hexadecimal, with two digits of alpha. */
function blot(pen: CanvasRenderingContext2D, x: number, y: number, width: number, height: number, colour: string): void {
  const fade = pen.createRadialGradient(0, 0, 0.2, 0, 0, 1);
  fade.addColorStop(0, colour);
  fade.addColorStop(1, `${colour.slice(0, 7)}00`);
  pen.save();
  pen.transform(width, 0, 0, height, x, y);
  pen.fillStyle = fade;
  pen.fillRect(-1, -1, 2, 2);
  pen.restore();
}

/** Fills a canvas, one unit high, with colours that blend from the top down. */
function wash(pen: CanvasRenderingContext2D, stops: [share: number, colour: string][]): void {
  const blend = pen.createLinearGradient(0, 0, 0, 1);
  for (const [share, colour] of stops) blend.addColorStop(share, colour);
  pen.fillStyle = blend;
  pen.fillRect(0, 0, 1, 1);
}

/** Returns the ambient light as a panorama. */
export function daylight(): Texture {
  const texture = painted(64, 32, (pen) => {
    pen.scale(64, 32);
    wash(pen, [
      [0, ambient.above],
      [0.48, "#e8eef4"],
      [0.56, ambient.below],
    ]);
  });
  texture.mapping = EquirectangularReflectionMapping;
  return texture;
}

/** Returns a dome with clouds and the sun. */
function sky(radius: number): Mesh {
  const map = painted(2048, 512, (pen) => {
    pen.scale(2048, 512);
    wash(pen, [
      [0, "#2159b0"],
      [0.66, "#4388d8"],
      [0.87, "#8ab9e8"],
      [1, haze],
    ]);
    for (let cloud = 0; cloud < 30; cloud++) {
      const [x, y] = [0.04 + 0.92 * (cloud / 29), between(0.74, 0.93)];
      const size = 0.006 + 0.08 * (0.96 - y);
      for (let i = 0; i < 12; i++) blot(pen, x + size * between(-1, 1), y + size * between(-0.5, 0.5), 0.5 * size, 0.8 * size, "#ffffff60");
    }
    const [x, y] = [0.5 - Math.atan2(toSun.z, toSun.x) / (2 * Math.PI), (2 * Math.acos(toSun.y)) / Math.PI];
    blot(pen, x, y, 0.1, 0.32, "#fff3d680");
    blot(pen, x, y, 0.013, 0.04, "#ffffffff");
  });
  map.generateMipmaps = false;
  const dome = new SphereGeometry(radius, 32, 8, 0, 2 * Math.PI, 0, Math.PI / 2);
  return new Mesh(dome, new MeshBasicMaterial({ map, side: BackSide, fog: false, toneMapped: false }));
}

function grass(repeats: number): Texture {
  const size = 512;
  const texture = painted(size, size, (pen) => {
    pen.fillStyle = "#7a9a52";
    pen.fillRect(0, 0, size, size);
    for (let i = 0; i < 60; i++) {
      const [x, y, radius] = [between(0, size), between(0, size), between(20, 90)];
      // Each is painted again past the edges, so that the texture tiles.
      for (const dx of [-size, 0, size])
        for (const dy of [-size, 0, size]) blot(pen, x + dx, y + dy, radius, radius, i % 2 ? "#9bab5238" : "#4d7a3838");
    }
    for (let i = 0; i < 16_000; i++) {
      pen.fillStyle = i % 2 ? "#c5d27a30" : "#2c522430";
      pen.fillRect(between(0, size), between(0, size), 1.5, 1.5);
    }
  });
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.repeat.setScalar(repeats);
  texture.anisotropy = 4;
  return texture;
}

/** Scatters copies of a shape on the ground, between two distances from the middle. */
function scatter(shape: BufferGeometry, count: number, near: number, far: number, colour: number): InstancedMesh {
  const copies = new InstancedMesh(shape, new MeshLambertMaterial({ flatShading: true }), count);
  const copy = new Object3D();
  for (let i = 0; i < count; i++) {
    copy.position.setFromCylindricalCoords(between(near, far), (2 * Math.PI * (i + between(0, 4))) / count, 0);
    copy.rotation.y = between(0, 2 * Math.PI);
    copy.scale.setScalar(between(0.55, 1.3));
    copy.updateMatrix();
    copies.setMatrixAt(i, copy.matrix);
    copies.setColorAt(i, new Color(colour).offsetHSL(between(-0.03, 0.03), 0, between(-0.015, 0.03)));
  }
  return copies;
}

export function landscape(): Group {
  const radius = 900;
  MathUtils.seededRandom(7);
  const meadow = new Mesh(new CircleGeometry(radius).rotateX(-Math.PI / 2), new MeshLambertMaterial({ map: grass(radius / 8) }));
  meadow.receiveShadow = true;
  const firs = scatter(new ConeGeometry(2, 8, 6, 1, true).translate(0, 4, 0), 320, 110, 230, 0x3d6b45);
  const hills = scatter(new IcosahedronGeometry(1, 1).scale(130, 26, 100), 30, 450, 640, 0x527f58);
  return new Group().add(sky(radius), meadow, firs, hills);
}
