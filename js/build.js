// Usage: node build.js [--quick]   Builds dist/. It needs Go and xz.
// With --quick, for tests, the module is not made small, and shares its compiled packages with any other build for WASI.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { joinData } from "./join-data.js";

const quick = process.argv.includes("--quick");
process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const env = { ...process.env, GOOS: "wasip1", GOARCH: "wasm" };
const run = (program, args, input) => execFileSync(program, args, { env, input, maxBuffer: 1 << 30, stdio: ["pipe", "pipe", "inherit"] });

// Inlining makes code larger, and these packages are in no frame's way.
const ours = "github.com/sunder/sunder";
const cold = [
  `${ours}/mesh/meshio/...`,
  `${ours}/assets`,
  `${ours}/bindings/...`,
  "github.com/klauspost/...",
  "encoding/json",
  "regexp/...",
];
const small = ["-trimpath", ...cold.map((packages) => `-gcflags=${packages}=-l`)];

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
run(process.env.GO ?? "go", [
  "build",
  "-buildmode=c-shared",
  "-ldflags=-s -w",
  ...(quick ? [] : small),
  "-o",
  "dist/sunder.wasm",
  "../bindings/wasm",
]);
const packing = quick ? "-0" : "--lzma2=preset=6e,dict=16MiB,lc=4,pb=0";
const packed = run("xz", ["--check=crc32", "--threads=1", packing], joinData(readFileSync("dist/sunder.wasm")));
rmSync("dist/sunder.wasm");
writeFileSync("dist/sunder.wasm.xz", packed);

// The decompressor is bundled, so that a page can import the module with no tools.
await build({
  entryPoints: ["src/index.ts", "src/three/index.ts"],
  outdir: "dist",
  bundle: true,
  format: "esm",
  target: "es2022",
  external: ["three"],
  define: { PACKED_SIZE: String(packed.length) },
});
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
