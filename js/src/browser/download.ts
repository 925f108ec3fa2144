import type { Download } from "../protocol";
import { fromBase64 } from "./base64";

/** Hands a file that Python has made to the browser to save. */
export function download({ name, data }: Download) {
  // With no type, some browsers would add ".txt" to the name.
  const href = URL.createObjectURL(
    new Blob([fromBase64(data)], { type: "application/octet-stream" }),
  );
  const anchor = Object.assign(document.createElement("a"), { href, download: name });
  // VS Code saves a file only when the click reaches its listener on the page.
  document.body.append(anchor);
  anchor.click();
  anchor.remove();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
