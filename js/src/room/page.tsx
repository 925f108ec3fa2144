// A room's own web page, for a student or for the teacher.
import { type ComponentChildren, render } from "preact";
import { followTheme } from "../browser/theme";
import { Speaking } from "../components/Speaking";
import { RoomLink } from "../transport/roomLink";
import { SocketWire } from "../transport/socketWire";
import { wantedLanguages } from "./language";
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
  const show = (link: RoomLink, screen: ComponentChildren) =>
    render(
      <Speaking
        source={link}
        watch={(watcher) => link.watch(watcher)}
        within={document.documentElement}
      >
        {screen}
      </Speaking>,
      element,
    );

  const code = location.pathname.split("/").at(-1) ?? "";
  if (code === "teacher") {
    const given = location.hash.slice(1);
    const secret = kept("sessionStorage", "wormup-teacher", given, !!given) || "none";
    // This tab may be projected, so the secret must not stay in the address bar.
    history.replaceState(null, "", location.pathname);
    const link = new RoomLink(new SocketWire(() => ({ secret })));
    show(link, <Teacher link={link} ownTab />);
  } else {
    const token = kept("localStorage", "wormup-token", newToken());
    const link = new RoomLink(
      new SocketWire(() => ({ code, token, languages: wantedLanguages() })),
    );
    show(link, <Student link={link} code={code} />);
  }
}
