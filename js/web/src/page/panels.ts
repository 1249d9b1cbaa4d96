// The page's text. Any of it may hold a file's name, so it is only ever set as text.

export const element = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;

/** Covers the page while it waits. With no share, the bar only shows that work goes on. */
export function showProgress(text: string, share?: number): void {
  element("loading").hidden = false;
  element("loading-text").textContent = text;
  if (share === undefined) element("progress").removeAttribute("value");
  else element<HTMLProgressElement>("progress").value = share;
}

export function hideProgress(): void {
  element("loading").hidden = element("cancel").hidden = true;
}

/** Shows a message until it is dismissed. An empty one shows nothing. */
export function showNotice(text: string): void {
  element("notice-text").textContent = text;
  element("notice").hidden = text === "";
}

/** Marks one of some buttons as the one that is chosen. */
export function press(chosen: HTMLElement, buttons: Iterable<Element>): void {
  for (const button of buttons) button.setAttribute("aria-pressed", String(button === chosen));
}

/** Hears files that are picked, or dropped anywhere on the page. */
export function onFiles(open: (files: File[]) => void): void {
  const input = element<HTMLInputElement>("files");
  const take = (files: FileList | null | undefined) => files?.length && open([...files]);
  element("pick").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    take(input.files);
    input.value = ""; // so that the same file can be picked again
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    element("drop").hidden = false;
  });
  addEventListener("dragleave", () => {
    element("drop").hidden = true;
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    element("drop").hidden = true;
    take(event.dataTransfer?.files);
  });
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "model/gltf-binary" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
