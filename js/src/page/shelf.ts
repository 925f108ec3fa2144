// The browser's storage, as texts by their keys.

/** Every page from a file shares one storage, and so do a site's other pages. */
const PREFIX = "wormup/";

export class Shelf {
  /** Whether the browser has refused to keep something. It is then kept while the tab is open. */
  refused = false;
  private askedToPersist = false;
  private readonly inMemory = new Map<string, string>();

  /** An id, which outlasts a reload and which no other tab sees. */
  get tabsStudent() {
    try {
      return sessionStorage.getItem(`${PREFIX}student`) ?? "";
    } catch {
      return "";
    }
  }

  set tabsStudent(id: string) {
    try {
      sessionStorage.setItem(`${PREFIX}student`, id);
    } catch {
      // Nor is anything else stored, and the page says so.
    }
  }

  read(key: string) {
    try {
      return this.inMemory.get(key) ?? localStorage.getItem(PREFIX + key);
    } catch {
      return null;
    }
  }

  write(key: string, text: string) {
    try {
      localStorage.setItem(PREFIX + key, text);
      this.inMemory.delete(key);
    } catch {
      this.inMemory.set(key, text);
      this.refused = true;
    }
  }

  /** The keys that begin with this. */
  keys(start: string) {
    let kept: string[] = [];
    try {
      kept = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    } catch {}
    const all = new Set([...kept.map((key) => key.slice(PREFIX.length)), ...this.inMemory.keys()]);
    return [...all].filter((key) => key.startsWith(start)).sort();
  }

  /** A full storage keeps the text where it was. */
  move(from: string, to: string) {
    this.write(to, this.read(from) ?? "");
    this.inMemory.delete(from);
    if (!this.inMemory.has(to)) localStorage.removeItem(PREFIX + from);
  }

  /** Ask the browser not to clear what is kept, as Safari does after a week. It may say no. */
  persist() {
    if (!this.askedToPersist) navigator.storage?.persist?.().catch(() => {});
    this.askedToPersist = true;
  }

  /** Hear when another tab writes. */
  watch(listener: () => void) {
    addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener());
  }
}
