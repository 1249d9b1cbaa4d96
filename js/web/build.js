// Usage: node web/build.js [--serve]   Builds the page into build/web, from the package in dist/, and may serve it to this machine.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const site = "../../build/web";

rmSync(site, { recursive: true, force: true });
cpSync("static", site, { recursive: true });
cpSync("../dist/sunder.bin", `${site}/sunder.bin`);
const licences = ["../dist/LICENSE", "../node_modules/three/LICENSE", "../dist/THIRD-PARTY-LICENCES.txt"];
writeFileSync(`${site}/licences.txt`, licences.map((name) => readFileSync(name, "utf8")).join("\n\n"));

const bundler = await context({
  absWorkingDir: process.cwd(),
  entryPoints: { page: "src/page/main.ts", worker: "src/worker/main.ts" },
  outdir: site,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
});
await bundler.rebuild();
if (process.argv.includes("--serve")) {
  const { port } = await bundler.serve({ host: "127.0.0.1", servedir: site });
  console.log(`Open http://127.0.0.1:${port}/ in a browser. The page's files are in build/web. Ctrl+C stops.`);
} else {
  await bundler.dispose();
}
