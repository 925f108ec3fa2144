/** Texts by their keys, in the browser's storage. What it refuses is kept while the tab is open. */
export class SafeStorage {
  /** Whether the browser has refused to keep something. */
  refused = false;
  protected readonly inMemory = new Map<string, string>();

  /** Even naming the area can throw, so it is looked up at each use. */
  constructor(
    private readonly area: "localStorage" | "sessionStorage",
    private readonly prefix = "",
  ) {}

  read(key: string) {
    try {
      return this.inMemory.get(key) ?? globalThis[this.area].getItem(this.prefix + key);
    } catch {
      return null;
    }
  }

  write(key: string, text: string) {
    try {
      globalThis[this.area].setItem(this.prefix + key, text);
      this.inMemory.delete(key);
    } catch {
      this.inMemory.set(key, text);
      this.refused = true;
    }
  }
}
