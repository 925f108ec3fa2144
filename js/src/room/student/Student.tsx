// A student's page: giving a name, and then their own board.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { button } from "../../components/buttons";
import { LanguageChooser } from "../../components/LanguageChooser";
import { Emblem, Looks, usePaint } from "../../components/looks";
import { Notice } from "../../components/Notice";
import { useRepaint } from "../../components/useRepaint";
import type { Countdown, Entry, StudentView } from "../../protocol";
import type { RoomConnection } from "../../transport/roomConnection";
import { useSay } from "../../words";
import { FramedBoard } from "../Framed";
import { type Ask, useRoom } from "../useRoom";
import { rememberLanguage } from "./device";
import { JoinForm, Welcome } from "./Welcome";

export function Student({ room, code }: { room: RoomConnection; code: string }) {
  const say = useSay();
  const { view, ask, refusal, isDown } = useRoom(room);
  const { desk, entry, screen, refused } = view;
  const down = isDown && say("The room cannot be reached. Trying again…");
  const notice = refused?.text || down || view.alert || desk?.notice;
  if (refused?.kind === "wrong" || refused?.kind === "waiting") {
    const { kind, text } = refused;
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
  if (refused?.kind === "closed") {
    return (
      <Welcome title={desk?.name ?? "Worm Up!"}>
        <p role="status">{refused.text}</p>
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
      {desk && screen && <StudentHeader desk={desk} chooser={chooser} />}
      {notice && (
        <Notice kind="wu-banner" urgent>
          {notice}
        </Notice>
      )}
      {entry ? (
        <NamePrompt {...{ entry, code, ask, refusal, chooser }} />
      ) : screen ? (
        <FramedBoard room={room} />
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

function NamePrompt({ entry, code, ask, refusal, chooser }: DoorwayProps) {
  const say = useSay();
  const claim = (asking: boolean) => () => ask({ type: "claim", asking });
  if (entry.check) {
    return (
      <Welcome title={`${entry.check}`}>
        <p role="status">
          {say("Show this number to your teacher, who can give you your seat back.")}
        </p>
        {button(say("Cancel"), claim(false))}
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
      {taken && button(say("That is me, on another device"), claim(true))}
      {chooser}
    </Welcome>
  );
}

const StudentHeader = ({ desk, chooser }: { desk: StudentView; chooser: ComponentChildren }) => (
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
  const repaint = useRepaint();
  useEffect(() => {
    const timer = setInterval(repaint, 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.min(clock.of, Math.max(0, (ends - performance.now()) / 1000));
  return (
    <b role="timer" data-soon={left <= 5} style={{ "--wu-left": left / clock.of }}>
      {say("{seconds} s", { seconds: Math.ceil(left) })}
    </b>
  );
}
