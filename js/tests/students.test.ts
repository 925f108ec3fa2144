import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { PageStorage } from "../src/page/pageStorage";
import { keyOf, newStudent, progressKey, Students } from "../src/page/students";

let isFull = false;

beforeEach(() => {
  isFull = false;
  // As in a browser, the storage's own keys are those of its items.
  const storage = Object.create({
    getItem: (key: string) => storage[key] ?? null,
    removeItem: (key: string) => delete storage[key],
    setItem(key: string, text: string) {
      if (isFull) throw new Error("The quota is exceeded.");
      storage[key] = text;
    },
  });
  vi.stubGlobal("localStorage", storage);
});
afterEach(() => vi.unstubAllGlobals());

function device() {
  const storage = new PageStorage();
  return { storage, students: new Students(storage) };
}

test("an accent makes another name, however it is typed", () => {
  const { students } = device();
  for (const name of ["Thủy", "Thúy", "René", "Rene"]) students.putFirst(newStudent(name));
  for (const name of ["Thủy", "Thúy", "René", "Rene"]) {
    const typed = name.toUpperCase().normalize("NFD");
    expect(students.called(typed).map((each) => each.name)).toEqual([name]);
  }
});

test("claimed work is added to a student's own, and a second game on one board is kept", () => {
  const { storage, students } = device();
  const [giver, otter] = [
    students.putFirst(newStudent("")),
    students.putFirst(newStudent("Otter")),
  ];
  for (const what of ["progress", "lesson Old", "game 1", "game 2"]) {
    storage.write(keyOf(giver, what), `given ${what}`);
  }
  storage.write(progressKey(otter), "own progress");
  storage.write(keyOf(otter, "game 1"), "own game");
  students.giveWork(giver, otter);
  expect(Object.values(students.progressOf(otter)).sort()).toEqual([
    "given lesson Old",
    "given progress",
    "own progress",
  ]);
  const games = students.all.map((each) =>
    [1, 2].map((k) => storage.read(keyOf(each, `game ${k}`))),
  );
  expect(games).toEqual([
    ["own game", "given game 2"],
    ["given game 1", null],
  ]);
});

test("work that is claimed when the storage is full is there at the next visit", () => {
  const { storage, students } = device();
  const [giver, otter] = [students.putFirst(newStudent("")), newStudent("Otter")];
  storage.write(progressKey(giver), "work");
  isFull = true;
  students.giveWork(giver, otter);
  expect([storage.refused, Object.values(students.progressOf(otter))]).toEqual([true, ["work"]]);
  const later = device().students;
  expect(later.all.map((each) => Object.values(later.progressOf(each)))).toEqual([["work"]]);
});

test("a reloaded tab keeps its student, whoever has worked in another since", () => {
  const tab = new Map<string, string>();
  vi.stubGlobal("sessionStorage", { getItem: tab.get.bind(tab), setItem: tab.set.bind(tab) });
  const students = new Students(new PageStorage());
  const [toad, newt] = [students.putFirst(newStudent("Toad")), newStudent("Newt")];
  new PageStorage().write("students", JSON.stringify([newt, toad]));
  expect(new Students(new PageStorage()).last?.name).toBe("Toad");
  tab.clear();
  expect(new Students(new PageStorage()).last?.name).toBe("Newt");
});
