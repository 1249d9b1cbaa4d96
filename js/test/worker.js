import { parentPort, workerData } from "node:worker_threads";
import { init, transferables } from "sunder";

const sunder = await init();
const world = sunder.world();
world.add({ mesh: sunder.mesh(workerData) });
for (let step = 0; step < 40; step++) {
  if (step === 5) world.cut({ normal: [1, 0, 0] });
  world.step(1 / 60);
  const changes = world.changes();
  parentPort.postMessage(changes, transferables(changes));
}
