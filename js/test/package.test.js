import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const read = (name) => readFileSync(new URL(name, import.meta.url));

test("the download is at most 3 MB", () => {
  const size = read("../dist/sunder.bin").length + gzipSync(read("../dist/index.js")).length;
  assert.ok(size <= 3e6, `it is ${size} bytes`);
});

test("the lock file names no registry", () => {
  assert.doesNotMatch(String(read("../package-lock.json")), /"resolved"/);
});

test("a module that the host refuses memory starts again", () => {
  execFileSync(process.execPath, ["--wasm-max-mem-pages=2500", fileURLToPath(new URL("starved.js", import.meta.url))]);
});
