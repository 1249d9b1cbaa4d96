// Usage: node resume.js SAVE NEW   Plays on from a save as bindings/hosts_test.go does, prints the hash, and saves again.
import { readFileSync, writeFileSync } from "node:fs";
import { play, sunder } from "./common.js";

const world = sunder.load(readFileSync(process.argv[2]));
world.explode([1, 1.5, 1], 3e5);
play(world, 30, () => world.changes());
console.log(String(world.hash()));
writeFileSync(process.argv[3], world.save());
