// One class's bids against theory, or several classes' side by side, and the downloads.

import { useEffect, useState } from "preact/hooks";
import { download } from "../../browser/download";
import { bareButton, button } from "../../components/buttons";
import type { ClassesView } from "../../protocol";
import type { RoomConnection } from "../../transport/roomConnection";
import { useSay } from "../../words";
import { FramedPlot } from "../Framed";
import { Marked } from "../HandIns";
import { Heading } from "../Heading";
import type { Ask } from "../useRoom";

interface Props {
  room: RoomConnection;
  classes: ClassesView;
  ask: Ask;
  type: number;
}

export function Results({ room, classes: all, ask, type }: Props) {
  const say = useSay();
  const [classes, setClasses] = useState([all.toRead]);
  const [marking, setMarking] = useState(false);
  const plotAgain = () => void ask({ type: "plot-bids", classes });
  useEffect(plotAgain, [classes]);
  async function save(what: "bids" | "results") {
    const file = (await ask({ type: "export", what, classes })).download;
    if (file) download(file);
  }
  const { results, handIns = null, hidesNames } = room.view;
  if (marking) {
    return (
      <>
        <Heading
          title={say("Hand-ins")}
          status={hidesNames ? say("They do not show while the names are hidden.") : ""}
        >
          {button(say("Back"), () => setMarking(false))}
        </Heading>
        <div class="wu-scroller wu-marking">
          <Marked grid={handIns} ask={(intent) => room.ask({ type: "hand-ins", intent })} />
        </div>
      </>
    );
  }
  const { status, plot } = `${results?.classes}` === `${classes}` && results ? results : NO_PLOT;
  return (
    <>
      <Heading title={say("Bids against theory")} status={status}>
        {button(say("Update"), plotAgain)}
        {button(say("Download bids"), () => save("bids"))}
        {button(say("Download results"), () => save("results"))}
        {button(say("Hand-ins"), () => setMarking(true))}
      </Heading>
      {all.rows.length > 1 && !all.isRehearsal && (
        <ClassChooser rows={all.rows} chosen={classes} choose={setClasses} />
      )}
      {plot && <FramedPlot {...{ room, plot, type }} />}
    </>
  );
}

const NO_PLOT = { status: "", plot: null };

interface ChooserProps extends Pick<ClassesView, "rows"> {
  chosen: number[];
  choose(classes: number[]): void;
}

function ClassChooser({ rows, chosen, choose }: ChooserProps) {
  const say = useSay();
  const [first, ...compared] = chosen;
  const others = rows.filter(({ number }) => !chosen.includes(number));
  const without = (number: number) => chosen.filter((each) => each !== number);
  const options = (list: typeof rows) =>
    list.map(({ number, name }) => <option value={number}>{name}</option>);
  return (
    <p class="wu-which-classes">
      <select
        class="wu-field"
        aria-label={say("Class")}
        value={first}
        onChange={({ currentTarget: { value } }) =>
          choose([+value, ...compared.filter((each) => each !== +value)])
        }
      >
        {options(rows)}
      </select>
      {compared.map((number) => {
        const name = rows.find((row) => row.number === number)?.name ?? "";
        return bareButton(`${name} ×`, () => choose(without(number)), {
          class: "wu-button",
          "aria-label": say("Remove {name}", { name }),
        });
      })}
      {others.length > 0 && (
        <select
          class="wu-field"
          aria-label={say("Compare with…")}
          value=""
          onChange={({ currentTarget }) => choose([...chosen, +currentTarget.value])}
        >
          <option value="">{say("Compare with…")}</option>
          {options(others)}
        </select>
      )}
    </p>
  );
}
