// Files travel to and from Python in base64.

export const fromBase64 = (text: string) =>
  new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]);

export const textAsBase64 = (text: string) =>
  btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));

export const blobAsBase64 = (blob: Blob) =>
  new Promise<string>((read) => {
    const reader = new FileReader();
    reader.onloadend = () => read(String(reader.result ?? "").split(",")[1] ?? "");
    reader.readAsDataURL(blob);
  });
