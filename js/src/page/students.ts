// The students on this device, and where each one's work is stored.
// The storage holds ordinary files: under a student's random id, one progress file, and a study
// file for each board. Any other progress of theirs is joined with it whenever the page opens.
import { randomId } from "../browser/randomId";
import type { PageStorage } from "./pageStorage";

export interface Student {
  id: string;
  /** Only a label, which two students may share. It is empty until they have said. */
  name: string;
  /** When they gave that name, which puts namesakes in order. */
  named?: number;
  language?: string | undefined;
  /** The ids that they may have handed in under, before they opened a hand-in that had this one. */
  otherIds?: string[];
  /** Their work has gone to another id. A tab that still has this one must let it go. */
  givenAway?: true;
}

export const newStudent = (name: string): Student => withName({ id: randomId(12), name }, name);
export const withName = (student: Student, name: string) => ({
  ...student,
  name,
  named: Date.now(),
});

const folderOf = ({ id }: Student) => `${encodeURIComponent(id)}/`;

/** Where one of a student's games, or their progress, is stored. */
export const keyOf = (student: Student, what: string) => folderOf(student) + what;
export const progressKey = (student: Student) => keyOf(student, "progress");

/** Their own file, those that were added to it, and release 0.1.0's file for each lesson. */
const PROGRESS = /^(progress|added |lesson )/;

/** It reads the storage at each use, because another tab may have changed it. */
export class Students {
  constructor(private readonly storage: PageStorage) {}

  /** The one who was here last comes first. */
  get all() {
    return this.stored.filter((each) => !each.givenAway);
  }

  /** Whoever this tab had before it was reloaded, or else whoever was on the device last. */
  get last() {
    return this.all.find(({ id }) => id === this.storage.thisTab.read("student")) ?? this.all[0];
  }

  find(id: string) {
    return this.stored.find((each) => each.id === id);
  }

  /** Capitals may differ, but an accent makes another name. */
  called(name: string) {
    return this.all
      .filter((each) => name && !each.name.localeCompare(name, "en", { sensitivity: "accent" }))
      .sort((a, b) => (a.named ?? 0) - (b.named ?? 0) || a.id.localeCompare(b.id));
  }

  /** Their name, with a number if somebody here had it first. */
  label({ id, name }: Student) {
    const place = this.called(name).findIndex((each) => each.id === id);
    return place > 0 ? `${name} (${place + 1})` : name;
  }

  putFirst(student: Student) {
    this.store([student, ...this.allBut(student)]);
    this.storage.thisTab.write("student", student.id);
    return student;
  }

  putLast(student: Student) {
    this.store([...this.allBut(student), student]);
    return student;
  }

  hasWork(student: Student) {
    return this.workOf(student).length > 0;
  }

  /** Each of their progress files, by its key. Python makes one of them. */
  progressOf(student: Student) {
    const keys = this.workOf(student)
      .filter((what) => PROGRESS.test(what))
      .map((what) => keyOf(student, what));
    return Object.fromEntries(keys.map((key) => [key, this.storage.read(key) ?? ""]));
  }

  addProgress(student: Student, text: string) {
    if (Object.values(this.progressOf(student)).includes(text)) return;
    this.storage.write(keyOf(student, `added ${randomId()}`), text);
    this.storage.persist();
  }

  /** Two games on one board cannot be joined, so there the giver's is kept, as work with no name. */
  giveWork(from: Student, to: Student) {
    const nobody = newStudent("");
    for (const what of this.workOf(from)) {
      const place = PROGRESS.test(what) ? `added ${randomId()}` : what;
      const owner = this.storage.read(keyOf(to, place)) ? nobody : to;
      this.storage.move(keyOf(from, what), keyOf(owner, place));
    }
    // A storage that is full moves nothing, and then the work has to stay within reach.
    if (!this.hasWork(from)) this.putLast({ id: from.id, name: "", givenAway: true });
    if (this.hasWork(nobody)) this.putLast(nobody);
  }

  private workOf(student: Student) {
    const folder = folderOf(student);
    return this.storage.keys(folder).map((key) => key.slice(folder.length));
  }

  private allBut({ id }: Student) {
    return this.stored.filter((each) => each.id !== id);
  }

  private get stored(): Student[] {
    try {
      return JSON.parse(this.storage.read("students") ?? "[]").filter((each: Student) => each.id);
    } catch {
      return [];
    }
  }

  private store(students: Student[]) {
    this.storage.write("students", JSON.stringify(students));
  }
}
