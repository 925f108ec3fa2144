/** Runs text as a module. */
export async function imported<Module>(...parts: BlobPart[]): Promise<Module> {
  const url = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  try {
    return await import(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}
