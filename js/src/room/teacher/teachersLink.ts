// The secret that a tab of the teacher's own shows to the room. It lasts as long as the tab.
import { SafeStorage } from "../../browser/storage";

let thisTab: SafeStorage | undefined;

/** Take the secret out of the address bar, since this tab may be projected. */
export function takeLinkFromAddress() {
  thisTab = new SafeStorage("sessionStorage", "wormup-");
  keepLink(location.href);
  history.replaceState(null, "", location.pathname);
}

/** In a notebook there is no such tab, and nothing is kept. */
export function keepLink(link?: string | null) {
  const secret = link?.split("#")[1];
  if (secret) thisTab?.write("teacher", secret);
}

export const teachersGreeting = () => ({ secret: thisTab?.read("teacher") || "none" });
