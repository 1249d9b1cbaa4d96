import { XzReadableStream } from "xz-decompress";
import { applyPredictions } from "./predict.js";

export interface InitOptions {
  /** Where sunder.bin is, if it is not beside this module or where a bundler put it. */
  url?: string | URL;
  /** Hears the share of the download that is done, from 0 to 1. */
  progress?: (share: number) => void;
}

/** The size of the file, which tools/build.js fills in. A server may not say. */
declare const PACKED_SIZE: number;

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** Compiles the module, once. It is packed with xz, since gzip leaves it much larger and many servers compress no WebAssembly. */
export async function compile({ url = new URL("./sunder.bin", import.meta.url), progress }: InitOptions): Promise<WebAssembly.Module> {
  const address = String(url);
  const module = compiled.get(address) ?? unpack(address, progress);
  compiled.set(address, module);
  try {
    return await module;
  } catch (cause) {
    compiled.delete(address);
    throw new Error(`Sunder can't be loaded from ${address}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

async function unpack(address: string, progress: InitOptions["progress"]): Promise<WebAssembly.Module> {
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      received += chunk.length;
      progress?.(Math.min(received / PACKED_SIZE, 1));
      next.enqueue(chunk);
    },
  });
  const { ok, status, body } = await request(address);
  if (!ok || !body) throw new Error(`the server's status was ${status}`);
  const module = new Uint8Array(await new Response(new XzReadableStream(body.pipeThrough(counter))).arrayBuffer());
  applyPredictions(module, 1);
  return WebAssembly.compile(module);
}

async function request(address: string): Promise<Response> {
  if (!address.startsWith("file:") || globalThis.process?.versions?.node === undefined) return fetch(address);
  const name = "node:fs/promises"; // in a variable, so that bundlers leave it alone
  const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
  return new Response(await readFile(new URL(address)));
}
