import type { Changes } from "sunder";
import { WorldView } from "sunder/three";
import { MeshBasicMaterial, Vector3 } from "three";
import { firstScene, floorLook, type Opening, type Reply, type Request, type Sight } from "../messages.js";
import { download, element, hideProgress, press, showNotice, showProgress } from "./panels.js";
import { Puffs } from "./puffs.js";
import type { Stage } from "./stage.js";

const framesAhead = 2; // so that the worker needn't wait for the page, and nothing piles up when it is slow
const longestFrame = 0.25; // s
const mostWarnings = 3;
const unseen = new MeshBasicMaterial({ visible: false });

/** The page's side of the worker: it sends requests, and shows what comes back. */
export class Session {
  readonly #stage: Stage;
  #view = new WorldView();
  readonly #puffs = new Puffs();
  #worker: Worker | undefined;
  /** What is in play, and what is being opened in its place. */
  #current: Opening | undefined;
  #wanted: Opening | undefined;
  #running = false;
  #awaitedFrames = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
    stage.scene.add(this.#view, this.#puffs);
  }

  send(request: Request): void {
    this.#worker?.postMessage(request);
  }

  open(opening: Opening): void {
    if (this.#wanted) this.#stopWorker();
    this.#worker ??= this.#startWorker();
    this.#wanted = opening;
    showNotice("");
    showProgress("Loading…");
    element("cancel").hidden = opening.kind !== "model" || !this.#current;
    this.send(opening);
  }

  /** Gives up on what is being opened, and starts the scene before it again. */
  cancel(): void {
    if (this.#current) this.open(this.#current);
  }

  reset(): void {
    this.#puffs.clearAir();
    if (this.#running) this.send({ kind: "reset" });
    else this.cancel();
  }

  /** Draws a frame, and asks for the next. */
  advance(elapsed: number): void {
    if (this.#running && !this.#wanted && this.#awaitedFrames < framesAhead) {
      this.#awaitedFrames++;
      this.send({ kind: "advance", seconds: Math.min(elapsed, longestFrame) });
    }
    this.#stage.draw();
  }

  #startWorker(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data);
    worker.onerror = () => this.#abandon("Sunder's worker could not be started. Try loading the page again.");
    return worker;
  }

  /** Ending a worker is the only way to stop it in the middle of a call. */
  #stopWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#running = false;
    this.#awaitedFrames = 0;
  }

  #hear(reply: Reply): void {
    switch (reply.kind) {
      case "progress":
        showProgress(reply.text, reply.share);
        break;
      case "opened":
        this.#current = this.#wanted;
        this.#wanted = undefined;
        this.#running = true;
        this.#replaceView(reply.sight, reply.changes);
        press(element(this.#current?.kind === "scene" ? this.#current.name : "pick"), element("scenes").children);
        hideProgress();
        if (reply.warnings.length > 0) showNotice(reply.warnings.slice(0, mostWarnings).join("\n"));
        break;
      case "frame":
        this.#awaitedFrames--;
        this.#show(reply.changes);
        for (const event of reply.events) this.#puffs.show(event);
        if (this.#puffs.advance(reply.seconds)) this.#stage.stale = true;
        break;
      case "hit":
        this.#puffs.spark(new Vector3(...reply.point), reply.radius);
        break;
      case "file":
        download("pieces.glb", reply.bytes);
        break;
      case "failed":
        this.#explain(reply.request, reply.text);
    }
  }

  #replaceView(sight: Sight, changes: Changes): void {
    const old = this.#view.removeFromParent();
    this.#view = new WorldView({ material: ({ name }) => (name === floorLook ? unseen : undefined) });
    this.#show(changes);
    this.#puffs.clearAir();
    this.#stage.scene.add(this.#view);
    this.#stage.setReflections(changes.looks.some(({ metallic }) => metallic > 0.3));
    this.#stage.frame(sight);
    this.#stage.draw();
    old.dispose(); // only now, so that the shaders pass to the new view, and aren't compiled again
  }

  #show(changes: Changes): void {
    if (changes.moved.length + changes.removed.length === 0) return;
    this.#view.update(changes);
    this.#stage.stale = true;
    if (changes.textures.length > 0) {
      this.#view.ready.then(() => {
        this.#stage.stale = true;
      });
    }
    const pieces = this.#view.count - 1; // the floor is one
    element("count").textContent = pieces === 1 ? "1 piece" : `${pieces} pieces`;
  }

  #explain(request: Request["kind"], cause: string): void {
    switch (request) {
      case "advance":
        this.#abandon(`The world has stopped, and Reset will start it again.\n${cause}`);
        break;
      case "scene":
        this.#abandon(cause);
        break;
      case "model":
        this.#wanted = undefined;
        hideProgress();
        if (!this.#running) this.open({ kind: "scene", name: firstScene });
        showNotice(`That file can't be opened.\n${cause}`);
        break;
      default:
        showNotice(cause);
    }
  }

  #abandon(text: string): void {
    this.#stopWorker();
    this.#wanted = undefined;
    hideProgress();
    showNotice(text);
  }
}
