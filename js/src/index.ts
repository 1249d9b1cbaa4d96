import { Sunder } from "./calls.js";
import { compile, type InitOptions } from "./compile.js";
import { Instance } from "./instance.js";

export * from "./calls.js";
export type { InitOptions };

/** Loads Sunder. Each call gives a copy with a memory of its own. */
export async function init(options: InitOptions = {}): Promise<Sunder> {
  const module = await compile(options);
  const instance = new Instance(module);
  return new Sunder(module, instance.start(await WebAssembly.instantiate(module, instance.imports)));
}

/** Lists the buffers in a result, such as a world's changes, for `postMessage` to move in place of copying them. */
export function transferables(result: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(result)) return [result.buffer as ArrayBuffer];
  return typeof result === "object" && result !== null ? Object.values(result).flatMap(transferables) : [];
}
