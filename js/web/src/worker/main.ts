// The worker owns the world, so that no cut, collapse or large file holds up the page.
import { init, transferables } from "sunder";
import { type Reply, type Request, sceneTitles } from "../messages.js";
import { Game } from "./game.js";
import { garden } from "./garden.js";
import { lighthouse } from "./lighthouse.js";
import { modelScene } from "./model.js";
import { temple } from "./temple.js";

const scenes = { lighthouse, temple, garden };
const reply = (message: Reply) => postMessage(message, { transfer: transferables(message) });
const loading = init({ progress: (share) => reply({ kind: "progress", text: "Loading Sunder…", share }) });

let game: Game | undefined;

function open(next: Game, warnings: string[] = []): void {
  const { changes } = next.advance(0);
  game?.dispose();
  game = next;
  reply({ kind: "opened", sight: next.sight, changes, warnings });
}

async function answer(request: Request): Promise<void> {
  const sunder = await loading;
  switch (request.kind) {
    case "scene":
      reply({ kind: "progress", text: `Building the ${sceneTitles[request.name].toLowerCase()}…` });
      return open(new Game(sunder, scenes[request.name]));
    case "model": {
      const { scene, warnings, model } = await modelScene(sunder, request.files, (text) => reply({ kind: "progress", text }));
      try {
        return open(new Game(sunder, scene), warnings);
      } finally {
        model.dispose();
      }
    }
    case "advance":
      return game && reply({ kind: "frame", ...game.advance(request.seconds) });
    case "slice":
      return game?.slice(request.eye, request.from, request.to);
    case "shoot": {
      const hit = game?.shoot(request.eye, request.direction);
      return hit && reply({ kind: "hit", ...hit });
    }
    case "bomb":
      return game?.throwBomb(request.eye, request.direction);
    case "reset":
      return game?.reset();
    case "download":
      return game && reply({ kind: "file", bytes: game.glb() });
  }
}

/** Returns an error's message, without the name of the call that it came from. */
const causeOf = (error: Error) => error.message.replace(/^(readModel|addModel|addLevel|glb): /, "");

let queue = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<Request>) => {
  queue = queue.then(() => answer(data)).catch((error: Error) => reply({ kind: "failed", request: data.kind, text: causeOf(error) }));
});
