// What the browser keeps: the students on this device, and each one's work.

export interface Student {
  id: string;
  /** Empty until they have said. */
  name: string;
  language?: string;
}

/** Every page from a file shares one storage, and so do a site's other pages. */
const PREFIX = "wormup/";

export class Shelf {
  /** Whether the browser has refused to keep something. It is then kept while the tab is open. */
  refused = false;
  private readonly inMemory = new Map<string, string>();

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

  /** Hear of what other tabs write. */
  watch(listener: (key: string, text: string) => void) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(PREFIX) && newValue) listener(key.slice(PREFIX.length), newValue);
    });
  }

  /** The one who was here last comes first. */
  get students(): Student[] {
    try {
      return JSON.parse(this.read("students") ?? "[]").filter((each: Student) => each.id);
    } catch {
      return [];
    }
  }

  putFirst(student: Student) {
    const others = this.students.filter(({ id }) => id !== student.id);
    this.write("students", JSON.stringify([student, ...others]));
    return student;
  }
}

export const newStudent = (name: string): Student => ({
  id: Math.random().toString(36).slice(2),
  name,
});
