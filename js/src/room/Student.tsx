// A student's page: the door, and then their own desk and board.
import { useEffect, useMemo, useState } from "preact/hooks";
import { Emblem, Looks, usePaint } from "../components/looks";
import type { Countdown, Desk, Entry } from "../protocol";
import type { RoomLink } from "../transport/roomLink";
import { FramedBoard } from "./Framed";
import { type Ask, useLink, useOutage } from "./useLink";
import { JoinForm, Welcome } from "./Welcome";

export function Student({ link, code }: { link: RoomLink; code: string }) {
  const { view, ask, refusal } = useLink(link);
  const { desk, entry, screen } = view;
  const down = useOutage(link) && "The room cannot be reached. Trying again…";
  const notice = link.refused?.text || down || view.alert || desk?.notice;
  if (link.refused?.kind === "wrong") {
    const enter = (typed: string) => location.assign(`./${typed.replace(/\W/g, "").slice(0, 12)}`);
    return (
      <Welcome title="Worm Up!">
        <JoinForm label="Room code" kind="code" fault={code && link.refused.text} onJoin={enter} />
      </Welcome>
    );
  }
  return (
    <Looks.Provider value={view.looks ?? {}}>
      {desk && screen && <Strip desk={desk} />}
      {notice && (
        <p class="wu-banner" role="alert">
          {notice}
        </p>
      )}
      {entry ? (
        <Doorway {...{ entry, code, ask, refusal }} />
      ) : screen ? (
        <FramedBoard link={link} />
      ) : (
        <Welcome title={desk?.name ?? "Worm Up!"}>
          <p role="status">{desk?.words ?? "Finding the room…"}</p>
        </Welcome>
      )}
    </Looks.Provider>
  );
}

function Doorway(props: { entry: Entry; code: string; ask: Ask; refusal: string }) {
  const { entry, code, ask, refusal } = props;
  const claim = (asking: boolean) => () => ask({ type: "claim", asking });
  if (entry.check) {
    return (
      <Welcome title={`${entry.check}`}>
        <p role="status">Show this number to your teacher, who can give you your seat back.</p>
        <button type="button" class="wu-button" onClick={claim(false)}>
          Cancel
        </button>
      </Welcome>
    );
  }
  const taken = entry.taken && `Somebody here is called ${entry.taken}. Add a letter to your name.`;
  return (
    <Welcome title="Worm Up!">
      <JoinForm
        label="Your name"
        kind="name"
        fault={refusal || taken || entry.words}
        onJoin={(name) => ask({ type: "join", code, name })}
      />
      {taken && (
        <button type="button" class="wu-button" onClick={claim(true)}>
          That is me, on another device
        </button>
      )}
    </Welcome>
  );
}

const Strip = ({ desk }: { desk: Desk }) => (
  <header class="wu-strip" style={usePaint(desk.colour)}>
    {desk.colour && <Emblem colour={desk.colour} />}
    <strong>{desk.name}</strong>
    <span>{desk.words}</span>
    {desk.clock && <Clock clock={desk.clock} />}
  </header>
);

/** It counts from when the room last spoke, so the phone's own time of day does not matter. */
function Clock({ clock }: { clock: Countdown }) {
  const ends = useMemo(() => performance.now() + 1000 * clock.left, [clock]);
  const [, repaint] = useState({});
  useEffect(() => {
    const timer = setInterval(() => repaint({}), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.min(clock.of, Math.max(0, (ends - performance.now()) / 1000));
  return (
    <b role="timer" data-soon={left <= 5} style={{ "--wu-left": left / clock.of }}>
      {Math.ceil(left)} s
    </b>
  );
}
