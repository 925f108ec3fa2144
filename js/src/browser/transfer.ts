// Hands things to the person: on the clipboard, or as a download.
import type { Download } from "../protocol";

/** Whether the text reached the clipboard. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page served without HTTPS has no clipboard object, and a frame may be refused it.
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("copy", fill, true);
    const copied = document.execCommand("copy");
    removeEventListener("copy", fill, true);
    return copied;
  }
}

export const fromBase64 = (text: string) =>
  new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]);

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
