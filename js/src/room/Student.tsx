// A student's page: the door, and then their own desk and board.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { LanguageChooser } from "../components/LanguageChooser";
import { Emblem, Looks, usePaint } from "../components/looks";
import type { Countdown, Entry, StudentView } from "../protocol";
import type { RoomLink } from "../transport/roomLink";
import { useSay } from "../words";
import { FramedBoard } from "./Framed";
import { rememberLanguage } from "./language";
import { type Ask, useLink, useOutage } from "./useLink";
import { JoinForm, Welcome } from "./Welcome";

export function Student({ link, code }: { link: RoomLink; code: string }) {
  const say = useSay();
  const { view, ask, refusal } = useLink(link);
  const { desk, entry, screen } = view;
  const down = useOutage(link) && say("The room cannot be reached. Trying again…");
  const notice = link.refused?.text || down || view.alert || desk?.notice;
  if (link.refused?.kind === "wrong" || link.refused?.kind === "waiting") {
    const { kind, text } = link.refused;
    const enter = (typed: string) => location.assign(`./${typed.replace(/\W/g, "").slice(0, 12)}`);
    return (
      <Welcome title="Worm Up!">
        {kind === "waiting" && <p role="status">{text}</p>}
        <JoinForm
          label={say("Room code")}
          kind="code"
          fault={code && kind === "wrong" ? text : ""}
          onJoin={enter}
        />
      </Welcome>
    );
  }
  function choose(language: string) {
    rememberLanguage(language);
    void ask({ type: "language", language });
  }
  const chooser = (
    <LanguageChooser
      languages={view.languages ?? []}
      chosen={view.words?.language ?? "en"}
      choose={choose}
    />
  );
  // Until the room has spoken, the student's language is not known.
  const finding = (view.words !== undefined || notice) && say("Finding the room…");
  return (
    <Looks.Provider value={view.looks ?? {}}>
      {desk && screen && <Strip desk={desk} chooser={chooser} />}
      {notice && (
        <p class="wu-banner" role="alert">
          {notice}
        </p>
      )}
      {entry ? (
        <Doorway {...{ entry, code, ask, refusal, chooser }} />
      ) : screen ? (
        <FramedBoard link={link} />
      ) : (
        <Welcome title={desk?.name ?? "Worm Up!"}>
          <p role="status">{desk?.words ?? finding}</p>
          {chooser}
        </Welcome>
      )}
    </Looks.Provider>
  );
}

interface DoorwayProps {
  entry: Entry;
  code: string;
  ask: Ask;
  refusal: string;
  chooser: ComponentChildren;
}

function Doorway({ entry, code, ask, refusal, chooser }: DoorwayProps) {
  const say = useSay();
  const claim = (asking: boolean) => () => ask({ type: "claim", asking });
  if (entry.check) {
    return (
      <Welcome title={`${entry.check}`}>
        <p role="status">
          {say("Show this number to your teacher, who can give you your seat back.")}
        </p>
        <button type="button" class="wu-button" onClick={claim(false)}>
          {say("Cancel")}
        </button>
        {chooser}
      </Welcome>
    );
  }
  const taken =
    entry.taken &&
    say("Somebody here is called {name}. Add a letter to your name.", { name: entry.taken });
  return (
    <Welcome title="Worm Up!">
      <JoinForm
        label={say("Your name")}
        kind="name"
        fault={refusal || taken || entry.words}
        onJoin={(name) => ask({ type: "join", code, name })}
      />
      {taken && (
        <button type="button" class="wu-button" onClick={claim(true)}>
          {say("That is me, on another device")}
        </button>
      )}
      {chooser}
    </Welcome>
  );
}

const Strip = ({ desk, chooser }: { desk: StudentView; chooser: ComponentChildren }) => (
  <header class="wu-strip" style={usePaint(desk.colour)}>
    {desk.colour && <Emblem colour={desk.colour} />}
    <strong>{desk.name}</strong>
    <span>{desk.words}</span>
    {desk.clock && <Clock clock={desk.clock} />}
    {chooser}
  </header>
);

/** It counts from when the room last spoke, so the phone's own time of day does not matter. */
function Clock({ clock }: { clock: Countdown }) {
  const say = useSay();
  const ends = useMemo(() => performance.now() + 1000 * clock.left, [clock]);
  const [, repaint] = useState({});
  useEffect(() => {
    const timer = setInterval(() => repaint({}), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.min(clock.of, Math.max(0, (ends - performance.now()) / 1000));
  return (
    <b role="timer" data-soon={left <= 5} style={{ "--wu-left": left / clock.of }}>
      {say("{seconds} s", { seconds: Math.ceil(left) })}
    </b>
  );
}
