import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";
import { chromium } from "playwright-core";

/** Serves the built page to this machine, and starts the Chromium that is on PATH. It draws in software, so it needs no GPU. */
export async function launch() {
  const executablePath = String(execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"])).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--enable-unsafe-swiftshader"] });
  const server = await context({ logLevel: "silent" });
  const { port } = await server.serve({ host: "127.0.0.1", servedir: fileURLToPath(new URL("../../../build/web", import.meta.url)) });
  return { browser, address: `http://127.0.0.1:${port}/`, close: () => Promise.all([browser.close(), server.dispose()]) };
}
