import type { Model, Sunder } from "sunder";
import { MathUtils } from "three";
import type { Scene } from "./game.js";

const modelName = /\.(glb|gltf|obj|stl|ply)$/i;
const mostBytes = 300e6; // past this, the module's memory would not hold the model's pieces
const [smallestProp, smallestBuilding, largest] = [1, 8, 60]; // m across; a model outside these is probably not at life size

/** Reads the model among some files, of which the rest may be its buffers and textures. The caller disposes of it. */
export async function modelScene(sunder: Sunder, files: File[], report: (text: string) => void) {
  const main = files.find(({ name }) => modelName.test(name));
  if (!main) throw new Error(`${files[0]?.name} is not a GLB, glTF, OBJ, STL or PLY file.`);
  if (files.reduce((sum, { size }) => sum + size, 0) > mostBytes) throw new Error(`${main.name} is over ${mostBytes / 1e6} MB.`);

  report(`Reading ${main.name}…`);
  const file = await contents(main);
  const beside = await Promise.all(files.filter((other) => other !== main).map(contents));
  let model = sunder.readModel(file, { beside });
  const drawnSize = sizeOf(model);
  const { building } = model.summary();
  const size = MathUtils.clamp(drawnSize, building ? smallestBuilding : smallestProp, largest);
  if (size !== drawnSize) {
    model.dispose();
    model = sunder.readModel(file, { beside, scale: size / drawnSize });
  }

  report(`Making ${main.name} breakable…`);
  const { low, high, warnings } = model.summary();
  const scene: Scene = {
    sight: { low, high },
    gun: building ? { burst: Math.min(800 * size ** 2, 100_000) } : { energy: 4000 * size ** 2, calibre: Math.min(0.04 * size, 0.2) },
    bombEnergy: Math.min(20_000 * size ** 2, 2e6),
    options: building ? { maxPieces: 6, generations: 1, dustSize: 0.1, partingSpeed: 1.8 } : {},
    build: ({ world }) => (building ? world.addLevel(model, { panel: size / 4 }) : world.addModel(model)),
  };
  return { scene, warnings, model };
}

async function contents(file: File) {
  try {
    return { name: file.name, bytes: await file.arrayBuffer() };
  } catch (cause) {
    throw new Error(`${file.name} is a folder, or the browser may not read it.`, { cause });
  }
}

function sizeOf(model: Model): number {
  const { low, high } = model.summary();
  return Math.max(high[0] - low[0], high[1] - low[1], high[2] - low[2]);
}
