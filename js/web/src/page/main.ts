// Wires the page's buttons and gestures to the world in the worker.
import type { Vector2 } from "three";
import { firstScene, type SceneName, sceneTitles } from "../messages.js";
import { Gestures } from "./gestures.js";
import { element, hideProgress, onFiles, press, showNotice } from "./panels.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";

const hints = matchMedia("(pointer: coarse)").matches
  ? {
      gun: "Swipe to slice. Tap to shoot. Two fingers turn and zoom.",
      bomb: "Swipe to slice. Tap to throw a bomb. Two fingers turn and zoom.",
      look: "Swipe to look around. Pinch to zoom.",
    }
  : {
      gun: "Drag to slice. Click to shoot. Right-drag turns, and the wheel zooms.",
      bomb: "Drag to slice. Click to throw a bomb. Right-drag turns, and the wheel zooms.",
      look: "Drag to look around. The wheel zooms.",
    };
type Tool = keyof typeof hints;
const tools = Object.keys(hints) as Tool[];

const onClick = (id: string, act: () => void) => element(id).addEventListener("click", act);

function wireTools(stage: Stage, session: Session): void {
  let tool: Tool;
  const ahead = ({ x, y }: Vector2) => stage.aim(x, y).add(stage.camera.position).toArray();
  const gestures = new Gestures(stage.canvas, element("trail"), stage.orbit, {
    tap: ({ x, y }) => session.send({ kind: tool === "bomb" ? "bomb" : "shoot", eye: stage.eye, direction: stage.aim(x, y).toArray() }),
    slice: (from, to) => session.send({ kind: "slice", eye: stage.eye, from: ahead(from), to: ahead(to) }),
  });
  const choose = (next: Tool) => {
    tool = next;
    gestures.setLooking(tool === "look");
    stage.canvas.classList.toggle("looking", tool === "look");
    element("hint").textContent = hints[tool];
    element("hint").classList.remove("heeded");
    press(element(tool), tools.map(element));
  };
  for (const name of tools) onClick(name, () => choose(name));
  stage.canvas.addEventListener("pointerup", () => element("hint").classList.add("heeded"));
  choose("gun");
}

function wireScenes(session: Session): void {
  const names = Object.keys(sceneTitles) as SceneName[];
  for (const name of names) {
    element("pick").before(Object.assign(document.createElement("button"), { id: name, textContent: sceneTitles[name] }));
    onClick(name, () => {
      history.replaceState(null, "", `?scene=${name}`);
      session.open({ kind: "scene", name });
    });
  }
  onFiles((files) => session.open({ kind: "model", files }));
  const linked = new URLSearchParams(location.search).get("scene");
  session.open({ kind: "scene", name: names.find((name) => name === linked) ?? firstScene });
}

function start(): void {
  const stage = new Stage(element("view"));
  const session = new Session(stage);
  wireTools(stage, session);
  wireScenes(session);
  onClick("reset", () => session.reset());
  onClick("cancel", () => session.cancel());
  onClick("download", () => session.send({ kind: "download" }));

  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    session.advance((now - (last ?? now)) / 1000);
    last = now;
  });
}

onClick("dismiss", () => showNotice(""));
try {
  start();
} catch (error) {
  hideProgress();
  showNotice(`This page needs a browser with WebGL 2.\n${error}`);
}
