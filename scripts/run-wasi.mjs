// Usage: node run-wasi.mjs MODULE [ARGUMENTS...]   Runs a WASI program, such as one of Go's tests, with the files and environment of this process.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args, env: { ...process.env, PWD: process.cwd() }, preopens: { "/": "/" } });
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), wasi.getImportObject());
process.exitCode = wasi.start(instance);
