import { iconButton } from "../components/buttons";
import { useSay } from "../words";
import type { FullScreen } from "./useFullScreen";

/** The way into full screen and out again, where there is one. */
export function FullScreenButton({
  screen: { on, offered, enter, leave },
}: {
  screen: FullScreen;
}) {
  const say = useSay();
  if (!on && !offered) return null;
  return iconButton(say("Full screen"), "fullScreen", on ? leave : enter, { "aria-pressed": on });
}
