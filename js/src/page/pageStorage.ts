// An exported page's part of the browser's storage.
import { SafeStorage } from "../browser/storage";

/** Every page from a file shares one storage, and so do a site's other pages. */
const PREFIX = "wormup/";

export class PageStorage extends SafeStorage {
  /** What outlasts a reload, and no other tab sees. */
  readonly thisTab = new SafeStorage("sessionStorage", PREFIX);
  private askedToPersist = false;

  constructor() {
    super("localStorage", PREFIX);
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
