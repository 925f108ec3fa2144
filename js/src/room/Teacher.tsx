// The teacher's view: in a cell, in a tab of its own, or filling the projector.
import { useEffect, useRef, useState } from "preact/hooks";
import { useRoom } from "../board/size";
import { download } from "../browser/transfer";
import { button } from "../components/Button";
import { Icon } from "../components/Icon";
import { Looks } from "../components/looks";
import { textButton } from "../components/TextButton";
import { EarlierList } from "../earlier/EarlierList";
import { Offer } from "../earlier/Offer";
import { keeps } from "../input/keys";
import { useFullScreen } from "../present/useFullScreen";
import type { RoomIntent, RoomView } from "../protocol";
import { clamp } from "../table/geometry";
import type { RoomLink } from "../transport/roomLink";
import { phrase, useSay } from "../words";
import { Activity } from "./Activity";
import { Choosing } from "./Choosing";
import { Heading } from "./controls";
import { FramedPlot } from "./Framed";
import { Joining } from "./Joining";
import { Register } from "./Register";
import { type Ask, useLink, useOutage } from "./useLink";

const TABS = [
  ["join", phrase("Join")],
  ["class", phrase("Class")],
  ["students", phrase("Students")],
  ["results", phrase("Results")],
] as const;

const OUTAGE = {
  well: "",
  unreachable: phrase("The room cannot be reached. This carries on when it is back."),
  restarted: phrase("The kernel was restarted. Run the cells again to bring the class back."),
  dead: phrase("The kernel has stopped. Restart it, and run the cells again."),
  static: phrase("This room is not live. Run the notebook to open it."),
};

export function Teacher({ link, ownTab }: { link: RoomLink; ownTab?: boolean }) {
  const say = useSay();
  const root = useRef<HTMLDivElement>(null);
  const { view, ask, refusal } = useLink(link);
  const { door, menu, activity, earlier, students = [] } = view;
  const [tab, setTab] = useState<(typeof TABS)[number][0]>("join");
  const [choosing, setChoosing] = useState(false);
  const [room, screen] = [useRoom(root), useFullScreen(root, true)];
  const fills = ownTab || screen.on;
  const type = Math.round(fills ? clamp(Math.min(room.width / 72, room.height / 42), 14, 30) : 14);
  const outage = useOutage(link) && say(OUTAGE[link.status]);
  const stopped = link.refused?.text || outage;

  // A cell may start something, and the projector follows. An empty room stays on its QR code.
  useEffect(() => {
    if (!activity || !students.length) return;
    setTab("class");
    setChoosing(false);
  }, [activity?.number, earlier?.offer?.id]);

  const start = async (intent: RoomIntent) => (await ask(intent)).refusal || setChoosing(false);

  function body() {
    if (!door || !menu)
      return !stopped && <p class="wu-small-print">{say("Waiting for the room…")}</p>;
    if (earlier?.files) return <EarlierList earlier={earlier} act={ask} />;
    if (tab === "join") {
      const onStart = activity ? undefined : () => setTab("class");
      return <Joining {...{ door, students, ask, onStart }} hasEarlier={!!earlier} />;
    }
    if (tab === "students") return <Register {...{ door, students, ask }} />;
    if (tab === "results") return <Results {...{ link, ask, type }} />;
    if (!activity || choosing) {
      return (
        <>
          <Heading title={say("What shall the class do?")}>
            {activity && button(say("Back"), () => setChoosing(false))}
          </Heading>
          <Choosing menu={menu} start={start} />
        </>
      );
    }
    const leave = button(say("Do something else"), () => setChoosing(true));
    return <Activity key={activity.number} overview={activity} {...{ link, ask, leave, type }} />;
  }

  async function openTab() {
    const { link: url } = await ask({ type: "link" });
    if (url) open(url, "_blank", "noopener");
  }
  const tool = (name: string, d: string, onClick: () => unknown) => (
    <button type="button" aria-label={name} title={name} onClick={onClick}>
      <Icon d={d} />
    </button>
  );

  return (
    <Looks.Provider value={view.looks ?? {}}>
      <div
        ref={root}
        class={`wormup wu-room ${room.width < 640 ? "wu-cramped" : ""}`}
        style={{
          fontSize: `${type}px`,
          height: fills ? "100%" : `${clamp(room.height - 72, 480, 700)}px`,
        }}
        role="application"
        aria-label={say("Worm Up! room")}
        tabIndex={-1}
        data-stopped={!!stopped}
        // To a notebook "x" is cut, and it would take the focus at a press.
        onKeyDown={(event) => keeps(event) && event.stopPropagation()}
        onMouseDown={(event) => event.stopPropagation()}
      >
        <nav class="wu-room-tabs" aria-label={say("The room")} hidden={!door}>
          {TABS.map(([each, name]) => (
            <button
              type="button"
              aria-current={each === tab}
              onClick={() => {
                setTab(each);
                setChoosing(false);
                if (earlier?.files) void ask({ type: "list-earlier", open: false });
              }}
            >
              {say(name)}
              {each === "students" && <small aria-hidden="true">{students.length}</small>}
            </button>
          ))}
          <span class="wu-where-to-join">
            {tab !== "join" && !door?.locked && door?.url.replace(/^http:\/\//, "")}
          </span>
          {!fills &&
            tool(say("Open in a tab of its own"), "M7 3H3v10h10V9M10 3h3v3M13 3L8 8", openTab)}
          {(screen.on || screen.offered) &&
            tool(
              screen.on ? say("Leave full screen") : say("Full screen"),
              "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3",
              screen.on ? screen.leave : screen.enter,
            )}
        </nav>
        <News view={view} ask={ask} faults={[stopped, view.alert, refusal]} />
        <div class="wu-room-body">{body()}</div>
      </div>
    </Looks.Provider>
  );
}

/** Only the first few claims are listed, so that a flood of them cannot fill the screen. */
const MOST_CLAIMS = 3;

function News(props: { view: Partial<RoomView>; ask: Ask; faults: unknown[] }) {
  const say = useSay();
  const { view, ask, faults } = props;
  const { news = [], claims = [] } = view;
  const settle = (text: string, checks: number[], accept: boolean) =>
    textButton(text, () => ask({ type: "settle-claims", checks, accept }));
  const sure = claims.filter((each) => each.sure).map(({ check }) => check);
  return (
    <div class="wu-notices">
      {faults.filter(Boolean).map((text) => (
        <p class="wu-refusal" role="alert">
          {`${text}`}
        </p>
      ))}
      {!view.earlier?.files && <Offer earlier={view.earlier} act={ask} />}
      {news.map((text) => (
        <p class="wu-told wu-kernel" role="alert">
          {text}
          <button
            type="button"
            class="wu-close"
            aria-label={say("Dismiss")}
            onClick={() => ask({ type: "dismiss-news", text })}
          >
            ×
          </button>
        </p>
      ))}
      {claims.slice(0, MOST_CLAIMS).map(({ check, text }) => (
        <p key={check} role="status">
          {text} {settle(say("Give it"), [check], true)} {settle(say("Refuse"), [check], false)}
        </p>
      ))}
      {sure.length > 1 && (
        <p>
          {say("Devices that ask for seats that nobody is using: {count}.", { count: sure.length })}{" "}
          {settle(say("Give them all"), sure, true)}
        </p>
      )}
    </div>
  );
}

function Results({ link, ask, type }: { link: RoomLink; ask: Ask; type: number }) {
  const say = useSay();
  const plotAgain = () => void ask({ type: "plot-rounds" });
  useEffect(plotAgain, []);
  async function save(what: "bids" | "results") {
    const file = (await ask({ type: "export", what })).download;
    if (file) download(file);
  }
  const { status, plot } = link.view.results ?? {};
  return (
    <>
      <Heading title={say("Bids against theory")} status={status}>
        {button(say("Update"), plotAgain)}
        {button(say("Download bids"), () => save("bids"))}
        {button(say("Download results"), () => save("results"))}
      </Heading>
      {plot && <FramedPlot {...{ link, plot, type }} />}
    </>
  );
}
