// The class's bids against theory, and the downloads.

import { useEffect } from "preact/hooks";
import { download } from "../../browser/download";
import { button } from "../../components/buttons";
import type { RoomConnection } from "../../transport/roomConnection";
import { useSay } from "../../words";
import { FramedPlot } from "../Framed";
import { Heading } from "../Heading";
import type { Ask } from "../useRoom";

export function Results({ room, ask, type }: { room: RoomConnection; ask: Ask; type: number }) {
  const say = useSay();
  const plotAgain = () => void ask({ type: "plot-rounds" });
  useEffect(plotAgain, []);
  async function save(what: "bids" | "results") {
    const file = (await ask({ type: "export", what })).download;
    if (file) download(file);
  }
  const { status, plot } = room.view.results ?? {};
  return (
    <>
      <Heading title={say("Bids against theory")} status={status}>
        {button(say("Update"), plotAgain)}
        {button(say("Download bids"), () => save("bids"))}
        {button(say("Download results"), () => save("results"))}
      </Heading>
      {plot && <FramedPlot {...{ room, plot, type }} />}
    </>
  );
}
