// A room's own web page, for a student or for the teacher.
import { render } from "preact";
import { SafeStorage } from "../browser/storage";
import { followTheme } from "../browser/theme";
import { WordsProvider } from "../components/WordsProvider";
import { RoomConnection } from "../transport/roomConnection";
import { SocketTransport } from "../transport/socketTransport";
import { deviceToken, wantedLanguages } from "./student/device";
import { Student } from "./student/Student";
import { Teacher } from "./teacher/Teacher";

function teachersGreeting() {
  const [thisTab, given] = [new SafeStorage("sessionStorage", "wormup-"), location.hash.slice(1)];
  if (given) thisTab.write("teacher", given);
  // This tab may be projected, so the secret must not stay in the address bar.
  history.replaceState(null, "", location.pathname);
  return () => ({ secret: thisTab.read("teacher") || "none" });
}

function studentsGreeting(code: string) {
  const token = deviceToken();
  return () => ({ code, token, languages: wantedLanguages() });
}

export function openRoomPage(element: HTMLElement) {
  followTheme();
  const code = location.pathname.split("/").at(-1) ?? "";
  const isTeacher = code === "teacher";
  const greeting = isTeacher ? teachersGreeting() : studentsGreeting(code);
  const room = new RoomConnection(new SocketTransport(greeting));
  render(
    <WordsProvider source={room} within={document.documentElement}>
      {isTeacher ? <Teacher room={room} ownTab /> : <Student room={room} code={code} />}
    </WordsProvider>,
    element,
  );
}
