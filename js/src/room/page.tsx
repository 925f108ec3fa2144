// A room's own web page, for a student or for the teacher.
import { render } from "preact";
import { followTheme } from "../browser/theme";
import { RoomLink } from "../transport/roomLink";
import { SocketWire } from "../transport/socketWire";
import { Student } from "./Student";
import { Teacher } from "./Teacher";

/** A browser may refuse all storage. A reload then needs the teacher's help, and no more. */
function kept(
  storage: "localStorage" | "sessionStorage",
  key: string,
  fresh: string,
  anew = false,
) {
  try {
    if (anew || !window[storage].getItem(key)) window[storage].setItem(key, fresh);
    return window[storage].getItem(key) ?? fresh;
  } catch {
    return fresh;
  }
}

// `crypto.randomUUID` needs HTTPS, which a classroom does not have.
const newToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

export function openRoomPage(element: HTMLElement) {
  followTheme();

  const code = location.pathname.split("/").at(-1) ?? "";
  if (code === "teacher") {
    const given = location.hash.slice(1);
    const secret = kept("sessionStorage", "wormup-teacher", given, !!given) || "none";
    // This tab may be projected, so the secret must not stay in the address bar.
    history.replaceState(null, "", location.pathname);
    render(<Teacher link={new RoomLink(new SocketWire({ secret }))} ownTab />, element);
  } else {
    const token = kept("localStorage", "wormup-token", newToken());
    render(<Student link={new RoomLink(new SocketWire({ code, token }))} code={code} />, element);
  }
}
