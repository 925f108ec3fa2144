// The slim bar over the table: everyone's chance, for the table as the hand has it at this instant.
import { useContext } from "preact/hooks";
import type { LiveBoard } from "../board/useBoard";
import { textButton } from "../components/buttons";
import { Emblem, Looks, usePaint } from "../components/looks";
import { memoByValue } from "../components/memoByValue";
import type { Steering } from "../input/useSteering";
import type { ChancesBar as Bar } from "../protocol";
import { atDegree } from "../table/geometry";
import { useSay } from "../words";
import { perCent } from "./perCent";
import { type Attempt, useTrial } from "./useTrial";

interface Reading {
  chances: number[] | null;
  kind: "exact" | "rough" | "working" | "none";
}

const [WORKING, NONE]: [Reading, Reading] = [
  { chances: null, kind: "working" },
  { chances: null, kind: "none" },
];

function routeTried({ route, path }: Steering): Attempt | null {
  if (!route?.points.length || !path) return null;
  return { change: { type: "crawl", path }, piece: "route", points: route.points };
}

function useReading(live: LiveBoard, bar: Bar, steering: Steering): Reading {
  const { swing, barred } = live.swinging;
  const steers = live.state.prompt.kind === "move" && !swing && !live.pointed;
  const attempt = live.arranging.attempt ?? (steers ? routeTried(steering) : null);
  const trial = useTrial(live.connection, attempt);

  if (swing?.degrees && swing.hand !== "springing") {
    if (barred) return NONE;
    const row = bar.arcs && atDegree(bar.arcs.shades[swing.hold].chances, swing.degrees);
    return row ? { chances: row.map((each) => each / 100), kind: "rough" } : WORKING;
  }
  if (attempt) {
    if (!trial) return WORKING;
    return trial.chances ? { chances: trial.chances, kind: trial.rough ? "rough" : "exact" } : NONE;
  }
  const chances = live.pointed?.chances ?? bar.chances;
  return chances ? { chances, kind: "exact" } : bar.isWorking ? WORKING : NONE;
}

const Figure = ({ colour, text }: { colour: string; text: string }) => (
  <b style={usePaint(colour)} data-colour={colour}>
    <Emblem colour={colour} />
    {text}
  </b>
);

const Share = ({ colour, chance }: { colour: string; chance: number }) => (
  <i style={{ ...usePaint(colour), width: `${100 * chance}%` }} />
);

const Figures = memoByValue(
  ({
    title,
    status,
    players,
    chances,
    kind,
  }: Reading & Pick<Bar, "title" | "status" | "players">) => {
    const [say, looks] = [useSay(), useContext(Looks)];
    const figure = (seat: number) => {
      if (!chances) return kind === "working" ? "…" : "–";
      const chance = chances[seat] ?? 0;
      return kind === "rough"
        ? `≈${say("{number}%", { number: Math.round(100 * chance) })}`
        : perCent(say, chance);
    };
    const said = chances
      ? players.map((colour, k) => `${looks[colour]?.name} ${figure(k)}`).join(", ")
      : kind === "working"
        ? say("Working…")
        : status;
    return (
      <div
        class="wu-shares"
        role="img"
        aria-label={`${title}: ${said}`}
        aria-busy={kind === "working"}
        title={title}
        data-kind={kind}
      >
        <span>
          <small>{kind === "none" && status ? status : title}</small>
          {players.map((colour, k) => (
            <Figure colour={colour} text={figure(k)} />
          ))}
        </span>
        <span class="wu-split">
          {chances?.map((chance, k) => (
            <Share colour={players[k] ?? ""} chance={chance} />
          ))}
        </span>
      </div>
    );
  },
);

interface Props {
  live: LiveBoard;
  bar: Bar;
  steering: Steering;
}

export function ChancesBar({ live, bar, steering }: Props) {
  const say = useSay();
  const { title, status, players, offersBest, showsBest, best, bestStatus } = bar;
  return (
    <div class="wu-chances">
      <Figures {...useReading(live, bar, steering)} {...{ title, status, players }} />
      {textButton(say("Best"), () => live.act({ type: "best", on: !showsBest }), {
        "aria-pressed": showsBest,
        "aria-disabled": !offersBest,
        title: say("Draw the best choice on the table"),
      })}
      {showsBest && <p role="status">{best?.why ?? bestStatus}</p>}
    </div>
  );
}
