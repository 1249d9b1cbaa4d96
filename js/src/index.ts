import { Sunder } from "./calls.js";
import { compile, type InitOptions } from "./compile.js";
import { Instance } from "./instance.js";

export * from "./calls.js";
export type { InitOptions };

/** Loads Sunder. Each call gives a copy with a memory of its own. */
export async function init(options: InitOptions = {}): Promise<Sunder> {
  return new Sunder(await Instance.start(await compile(options)));
}

/** Lists the buffers in a result, such as a world's changes, for `postMessage` to move in place of copying them. */
export function transferables(result: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(result)) return [result.buffer as ArrayBuffer];
  return typeof result === "object" && result !== null ? Object.values(result).flatMap(transferables) : [];
}
