// What the page and its worker say to each other. The worker answers in the order in which it is asked.
import type { Changes, Event, Vec3 } from "sunder";

export const sceneTitles = { lighthouse: "Lighthouse", temple: "Temple", garden: "Garden" };
export type SceneName = keyof typeof sceneTitles;
export const firstScene: SceneName = "lighthouse";

/** The name of the look of the world's floor, in whose place the page draws a landscape. */
export const floorLook = "the page's floor";

/** The box around what is worth seeing. Its bottom is on the floor. */
export interface Sight {
  low: Vec3;
  high: Vec3;
}

/** What has happened in some seconds of the world's time. */
export interface Frame {
  seconds: number;
  changes: Changes;
  events: Event[];
}

export type Opening = { kind: "scene"; name: SceneName } | { kind: "model"; files: File[] };

export type Request =
  | Opening
  | { kind: "advance"; seconds: number }
  | { kind: "slice"; eye: Vec3; from: Vec3; to: Vec3 }
  | { kind: "shoot" | "bomb"; eye: Vec3; direction: Vec3 }
  | { kind: "reset" | "download" };

export type Reply =
  | { kind: "progress"; text: string; share?: number }
  | { kind: "opened"; sight: Sight; changes: Changes; warnings: string[] }
  | ({ kind: "frame" } & Frame)
  | { kind: "hit"; point: Vec3; radius: number }
  | { kind: "file"; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "failed"; request: Request["kind"]; text: string };
