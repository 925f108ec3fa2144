// The teacher's view: in a cell, in a tab of its own, or filling the projector.

import { useEffect, useRef, useState } from "preact/hooks";
import { FullScreenButton } from "../../board/FullScreenButton";
import { useSpace } from "../../board/size";
import { useFullScreen } from "../../board/useFullScreen";
import { button, ConfirmButton, iconButton } from "../../components/buttons";
import { Looks } from "../../components/looks";
import { EarlierList } from "../../earlier/EarlierList";
import { keepsFromNotebook } from "../../input/keys";
import type { RoomIntent } from "../../protocol";
import { clamp } from "../../table/geometry";
import type { RoomConnection } from "../../transport/roomConnection";
import { phrase, useSay } from "../../words";
import { Activity } from "../activities/Activity";
import { Heading } from "../Heading";
import { useRoom } from "../useRoom";
import { ActivityMenu } from "./ActivityMenu";
import { ClassList } from "./ClassList";
import { JoinScreen } from "./JoinScreen";
import { News } from "./News";
import { Results } from "./Results";
import { StudentList } from "./StudentList";
import { type Tab, TabBar } from "./TabBar";

const OUTAGE = {
  well: "",
  unreachable: phrase("The room cannot be reached. This carries on when it is back."),
  restarted: phrase("The kernel was restarted. Run the cells again to bring the class back."),
  dead: phrase("The kernel has stopped. Restart it, and run the cells again."),
  static: phrase("This room is not live. Run the notebook to open it."),
};

export function Teacher({ room, ownTab }: { room: RoomConnection; ownTab?: boolean }) {
  const say = useSay();
  const root = useRef<HTMLDivElement>(null);
  const { view, ask, refusal, isDown } = useRoom(room);
  const { door, menu, classes, activity, earlier, hidesNames = false, students = [] } = view;
  const [tab, setTab] = useState<Tab>("join");
  const [choosing, setChoosing] = useState(false);
  const [space, screen] = [useSpace(root), useFullScreen(root, true)];
  const fills = ownTab || screen.on;
  const type = Math.round(
    fills ? clamp(Math.min(space.width / 72, space.height / 42), 14, 30) : 14,
  );
  const outage = isDown && say(OUTAGE[room.health]);
  const stopped = view.refused?.text || outage;

  // A cell may start something, and the projector follows. An empty class stays on its QR code.
  const which = `${classes?.present} ${classes?.isRehearsal}`;
  const follow = () => open(room.view.activity && room.view.students?.length ? "class" : "join");
  useEffect(() => void (activity && students.length && follow()), [activity?.number]);
  useEffect(() => void (tab !== "classes" && follow()), [which]);

  function open(next: Tab) {
    setTab(next);
    setChoosing(false);
    if (earlier?.files) void ask({ type: "list-earlier", open: false });
  }

  const start = async (intent: RoomIntent) => (await ask(intent)).refusal || setChoosing(false);
  const turn = async (intent: RoomIntent) => (await ask(intent)).refusal || follow();

  function body() {
    if (!door || !menu || !classes)
      return !stopped && <p class="wu-small-print">{say("Waiting for the room…")}</p>;
    if (earlier?.files) return <EarlierList earlier={earlier} act={ask} />;
    if (tab === "classes") return <ClassList {...{ classes, ask, turn }} hasEarlier={!!earlier} />;
    if (tab === "join") {
      const onStart = activity ? undefined : () => setTab("class");
      return <JoinScreen {...{ door, students, classes, ask, onStart }} />;
    }
    if (tab === "students") return <StudentList {...{ door, students, hidesNames, ask }} />;
    if (tab === "results") return <Results {...{ room, classes, ask, type }} />;
    if (!activity || choosing) {
      return (
        <>
          <Heading title={say("What shall the class do?")}>
            {activity && (
              <ConfirmButton
                text={say("Start this one afresh")}
                sure={say("Start again? The results so far are kept.")}
                onClick={() => start({ type: "start-afresh", activity: activity.number })}
              />
            )}
            {activity && button(say("Back"), () => setChoosing(false))}
          </Heading>
          <ActivityMenu {...{ menu, start, room }} />
        </>
      );
    }
    const leave = button(say("Do something else"), () => setChoosing(true));
    return <Activity key={activity.number} overview={activity} {...{ room, ask, leave, type }} />;
  }

  async function openTab() {
    const { link } = await ask({ type: "link" });
    if (link) window.open(link, "_blank", "noopener");
  }

  return (
    <Looks.Provider value={view.looks ?? {}}>
      <div
        ref={root}
        class={`wormup wu-room ${space.width < 640 ? "wu-cramped" : ""}`}
        style={{
          fontSize: `${type}px`,
          height: fills ? "100%" : `${clamp(space.height - 72, 480, 700)}px`,
        }}
        role="application"
        aria-label={say("Worm Up! room")}
        tabIndex={-1}
        data-stopped={!!stopped}
        // To a notebook "x" is cut, and it would take the focus at a press.
        onKeyDown={(event) => keepsFromNotebook(event) && event.stopPropagation()}
        onMouseDown={(event) => event.stopPropagation()}
      >
        <TabBar {...{ view, tab, open, ask }}>
          {!fills && iconButton(say("Open in a tab of its own"), "newTab", openTab)}
          <FullScreenButton screen={screen} />
        </TabBar>
        <News view={view} ask={ask} faults={[stopped, view.alert, refusal]} />
        <div class="wu-room-body" key={which}>
          {body()}
        </div>
      </div>
    </Looks.Provider>
  );
}
