// Usage: node tools/build.js [--quick]   Builds dist/. It needs Go and xz. With --quick, the module is packed loosely.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build, transformSync } from "esbuild";
import { withData } from "./data.js";
import { goRelease, stripLines } from "./lines.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const go = process.env.GO ?? "go";
const env = { ...process.env, GOOS: "wasip1", GOARCH: "wasm" };
const run = (program, args, input) => execFileSync(program, args, { env, input, maxBuffer: 1 << 30, stdio: ["pipe", "pipe", "inherit"] });

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

run(go, ["build", "-buildmode=c-shared", "-buildvcs=false", "-ldflags=-s -w", "-o", "dist/sunder.wasm", "../bindings/wasm"]);
const familiar = String(run(go, ["env", "GOVERSION"])).startsWith(goRelease);
const module = withData(readFileSync("dist/sunder.wasm"), (memory) => familiar && stripLines(memory));
rmSync("dist/sunder.wasm");
const { code } = transformSync(readFileSync("src/predict.ts", "utf8"), { loader: "ts" });
const { applyPredictions } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
applyPredictions(module, -1);
const packing = process.argv.includes("--quick") ? "-0" : "--lzma2=preset=6,lc=4,pb=0";
const packed = run("xz", ["--check=crc32", "--threads=1", packing], module);
writeFileSync("dist/sunder.bin", packed);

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

copyFileSync("../LICENSE", "dist/LICENSE");
writeFileSync("dist/THIRD-PARTY-LICENCES.txt", run("sh", ["../scripts/licences", "./bindings/wasm"]));
