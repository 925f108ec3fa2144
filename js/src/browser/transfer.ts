// Hands things to the person: on the clipboard, or as a download.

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

export function download(blob: Blob, name: string) {
  const href = URL.createObjectURL(blob);
  const anchor = Object.assign(document.createElement("a"), { href, download: name });
  // VS Code saves a file only when the click reaches its listener on the page.
  document.body.append(anchor);
  anchor.click();
  anchor.remove();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
