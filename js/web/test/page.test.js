// Plays the built page. The screen is tiny, since it is drawn in software, and the tests share it, since it is slow to start.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { launch } from "./browser.js";

const [width, height] = [320, 400];
const complaints = [];
let site;
let page;

const button = (name) => page.getByRole("button", { name, exact: true });
const press = (name) => button(name).dispatchEvent("click");
const loaded = () => page.locator("#loading").waitFor({ state: "hidden" });
const pieces = async () => Number.parseInt(await page.locator("#count").textContent(), 10);
const countIs = (wanted) => page.waitForFunction((n) => Number.parseInt(document.getElementById("count").value, 10) === n, wanted);

/** Does some harm, waits until there are more pieces, not counting what was thrown, and resets the scene. */
async function breaks(harm, thrown = 0) {
  const whole = await pieces();
  await harm();
  await page.waitForFunction((n) => Number.parseInt(document.getElementById("count").value, 10) > n, whole + thrown);
  await press("Reset");
  await countIs(whole);
}

async function drop(name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.dispatchEvent("#view", "drop", { dataTransfer });
  await loaded();
}

async function downloaded() {
  const [download] = await Promise.all([page.waitForEvent("download"), press("Download")]);
  const bytes = readFileSync(await download.path());
  return { bytes, gltf: JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12))) };
}

async function drag(from, to, options) {
  await page.mouse.move(...from);
  await page.mouse.down(options);
  await page.mouse.move(...to);
  await page.mouse.up(options);
}

/** Puts fingers down at some places, moves them to others, and lifts them. */
async function swipe(from, to) {
  const devtools = await page.context().newCDPSession(page);
  for (const [type, places] of Object.entries({ touchStart: from, touchMove: to, touchEnd: [] })) {
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  }
}

const middle = [width / 2, height / 2 - 20];
const across = [
  [4, 160],
  [width - 4, 200],
];

before(async () => {
  site = await launch();
  page = await site.browser.newPage({ viewport: { width, height }, deviceScaleFactor: 0.5, hasTouch: true });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page
    .context()
    .on(
      "request",
      (request) => request.url().match(/^(data|blob):/) || request.url().startsWith(site.address) || complaints.push(request.url()),
    );
  await page.goto(site.address, { waitUntil: "commit" });
});
afterEach(() => assert.deepEqual(complaints.splice(0), []));
after(() => site?.close());

test("it shows progress, and then each scene", async () => {
  await page.getByRole("progressbar").waitFor();
  await loaded();
  assert.equal(page.workers().length, 1);
  for (const name of ["Temple", "Garden", "Lighthouse"]) {
    const before = await pieces();
    await press(name);
    await loaded();
    assert.equal(await button(name).getAttribute("aria-pressed"), "true");
    assert.notEqual(await pieces(), before);
  }
});

test("a dropped model takes the scene's place", async () => {
  const corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n";
  const faces = "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
  await drop("Clay pot.OBJ", Buffer.from(`o clay pot\n${corners}${faces}`));
  assert.equal(await pieces(), 1);
  assert.equal(await button("Your model…").getAttribute("aria-pressed"), "true");
});

test("a file that can't be read is explained, its name stays text, and the scene goes on", async () => {
  const name = `<img src=x onerror="throw 1">&amp;.glb`;
  await drop(name, Buffer.from("not a model"));
  assert.ok((await page.getByRole("alert").textContent()).includes(`\n${name}: it is not glTF`));
  assert.equal(await page.locator("#notice img").count(), 0);
  await press("OK");
  assert.equal(await pieces(), 1);
});

test("a drag slices", () => breaks(() => drag(...across)));

test("a click shoots", () => breaks(() => page.mouse.click(...middle)));

test("a tap throws a bomb", async () => {
  await press("Bomb");
  await breaks(() => page.touchscreen.tap(...middle), 1);
});

test("the right button, two fingers and Look turn the view, and cut nothing", async () => {
  const picture = () => page.screenshot({ clip: { x: 0, y: 120, width, height: 120 } });
  const turns = async (turn) => {
    const before = await picture();
    await turn();
    assert.notDeepEqual(await picture(), before);
  };
  await turns(() => drag([4, 180], [width - 4, 180], { button: "right" }));
  await turns(() =>
    swipe(
      [
        [4, 170],
        [4, 200],
      ],
      [
        [width - 4, 170],
        [width - 4, 200],
      ],
    ),
  );
  await press("Look");
  await turns(() => swipe([[4, 180]], [[width - 4, 180]]));
  await press("Gun");
  assert.equal((await downloaded()).gltf.meshes.length, 1);
});

test("a swipe slices, and the pieces download as a GLB that can be picked", async () => {
  await swipe([across[0]], [across[1]]);
  await countIs(2);
  const { bytes, gltf } = await downloaded();
  assert.equal(gltf.meshes.length, 2);

  await press("Reset");
  await countIs(1);
  const uncut = await downloaded();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("Your model…").tap()]);
  await chooser.setFiles({ name: "pieces.glb", mimeType: "model/gltf-binary", buffer: bytes });
  await loaded();
  assert.notDeepEqual((await downloaded()).bytes, uncut.bytes);
  assert.ok(await page.getByRole("alert").isHidden());
});
