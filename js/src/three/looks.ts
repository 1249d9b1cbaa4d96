import {
  ClampToEdgeWrapping,
  DoubleSide,
  FrontSide,
  type Material,
  MeshBasicMaterial,
  MeshStandardMaterial,
  MirroredRepeatWrapping,
  NearestFilter,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from "three";
import type * as flat from "../calls.js";

const wraps = { repeat: RepeatWrapping, clamp: ClampToEdgeWrapping, mirror: MirroredRepeatWrapping };

/** Returns a texture whose image comes once it is decoded. Where nothing decodes images, as in Node, it has none. */
export function textureOf(from: flat.Texture, decoded: (done: Promise<unknown>) => void): Texture {
  const texture = new Texture();
  texture.name = from.name;
  texture.channel = Number(from.second);
  texture.flipY = false;
  texture.anisotropy = 4;
  texture.wrapS = wraps[from.wrapU];
  texture.wrapT = wraps[from.wrapV];
  if (from.pixelated) texture.magFilter = NearestFilter;
  // The texture's own rotation comes before its scale, and glTF's after it.
  const [x, y] = from.scale;
  const [cos, sin] = [Math.cos(from.rotation), Math.sin(from.rotation)];
  texture.matrixAutoUpdate = false;
  texture.matrix.set(x * cos, y * sin, from.offset[0], -x * sin, y * cos, from.offset[1], 0, 0, 1);
  if (typeof createImageBitmap === "function") {
    const image = createImageBitmap(new Blob([from.file]), { premultiplyAlpha: "none", colorSpaceConversion: "none" });
    decoded(
      image
        .catch(() => new ImageData(Uint8ClampedArray.of(255, 255, 255, 255), 1))
        .then((pixels) => Object.assign(texture, { image: pixels, needsUpdate: true })),
    );
  }
  return texture;
}

/** Returns a material that draws a look. Glass is blended, as refraction would draw the scene twice. */
export function materialOf(look: flat.Look, textures: Map<number, Texture>, vertexColors: boolean): Material {
  const data = (key: number) => textures.get(key) ?? null;
  const colour = (key: number) => data(key) && Object.assign(data(key) as Texture, { colorSpace: SRGBColorSpace });
  const [red, green, blue, alpha] = look.color;
  const opacity = alpha * (1 - 0.7 * look.transmission);
  const common = {
    name: look.name,
    map: colour(look.texture),
    opacity,
    transparent: look.blend || opacity < 1,
    alphaTest: look.alphaCutoff,
    side: look.doubleSided ? DoubleSide : FrontSide,
    vertexColors,
  };
  const material = look.unlit ? new MeshBasicMaterial(common) : new MeshStandardMaterial(common);
  material.color.setRGB(red, green, blue);
  if (material instanceof MeshStandardMaterial) {
    material.metalness = look.metallic;
    material.roughness = look.roughness;
    material.metalnessMap = material.roughnessMap = data(look.metallicRoughnessTexture);
    material.aoMap = data(look.occlusionTexture);
    material.emissive.setRGB(...look.emissive);
    material.emissiveMap = colour(look.emissiveTexture);
    material.normalMap = data(look.normalTexture);
    material.normalScale.set(look.normalScale, -look.normalScale); // glTF's v runs down the image
  }
  return material;
}
