// A room's own web page, for a student or for the teacher.
import { render } from "preact";
import { followTheme } from "../browser/theme";
import { WordsProvider } from "../components/WordsProvider";
import { RoomConnection } from "../transport/roomConnection";
import { SocketTransport } from "../transport/socketTransport";
import { deviceToken, wantedLanguages } from "./student/device";
import { Student } from "./student/Student";
import { Teacher } from "./teacher/Teacher";
import { takeLinkFromAddress, teachersGreeting } from "./teacher/teachersLink";

function studentsGreeting(code: string) {
  const token = deviceToken();
  return () => ({ code, token, languages: wantedLanguages() });
}

export function openRoomPage(element: HTMLElement) {
  followTheme();
  const code = location.pathname.split("/").at(-1) ?? "";
  const isTeacher = code === "teacher";
  if (isTeacher) takeLinkFromAddress();
  const greeting = isTeacher ? teachersGreeting : studentsGreeting(code);
  const room = new RoomConnection(new SocketTransport(greeting));
  render(
    <WordsProvider source={room} within={document.documentElement}>
      {isTeacher ? <Teacher room={room} ownTab /> : <Student room={room} code={code} />}
    </WordsProvider>,
    element,
  );
}
