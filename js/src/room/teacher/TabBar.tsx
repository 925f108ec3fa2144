// The top of the teacher's view: its tabs, the class's name, and what holds for every activity.

import type { ComponentChildren } from "preact";
import { bareButton } from "../../components/buttons";
import { Icon } from "../../components/Icon";
import type { RoomScreen } from "../../transport/roomTransport";
import { phrase, useSay } from "../../words";
import type { Ask } from "../useRoom";

const TABS = [
  ["join", phrase("Join")],
  ["class", phrase("Class")],
  ["students", phrase("Students")],
  ["results", phrase("Results")],
] as const;

export type Tab = (typeof TABS)[number][0] | "classes";

interface Props {
  view: RoomScreen;
  tab: Tab;
  open(tab: Tab): void;
  ask: Ask;
  children: ComponentChildren;
}

export function TabBar({ view, tab, open, ask, children }: Props) {
  const say = useSay();
  const { door, classes, activity, hidesNames = false, students = [] } = view;
  const name = classes?.name ?? "";
  const toggle = (text: string, pressed: boolean, onClick: () => unknown) =>
    bareButton(text, onClick, { class: pressed ? "wu-toggle wu-on" : "wu-toggle" });
  return (
    <nav class="wu-room-tabs" aria-label={say("The room")} hidden={!door}>
      {bareButton(
        <>
          <span>{name}</span> <Icon name="down" />
        </>,
        () => open("classes"),
        {
          class: "wu-class-name",
          title: say("Classes"),
          "aria-label": say("Classes: {name}", { name }),
          "aria-current": tab === "classes",
        },
      )}
      {TABS.map(([each, label]) => (
        <button type="button" aria-current={each === tab} onClick={() => open(each)}>
          {say(label)}
          {each === "students" && <small aria-hidden="true">{students.length}</small>}
        </button>
      ))}
      <span class="wu-where-to-join">
        <span>{tab !== "join" && !door?.locked && door?.url.replace(/^http:\/\//, "")}</span>
      </span>
      {activity &&
        (activity.paused || tab === "class") &&
        toggle(activity.paused ? say("Play on") : say("Pause"), activity.paused, () =>
          ask({ type: "pause-activity", paused: !activity.paused }),
        )}
      {(hidesNames || students.length > 0) &&
        toggle(hidesNames ? say("Show names") : say("Hide names"), hidesNames, () =>
          ask({ type: "hide-names", hidden: !hidesNames }),
        )}
      {children}
    </nav>
  );
}
