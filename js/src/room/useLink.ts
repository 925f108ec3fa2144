import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Reply, RoomIntent } from "../protocol";
import { Connection } from "../transport/connection";
import type { RoomLink } from "../transport/roomLink";

export type Ask = (intent: RoomIntent) => Promise<Reply>;

/** The room's view, and a way to ask for things that keeps the last refusal. */
export function useLink(link: RoomLink) {
  const [, repaint] = useState({});
  const [refusal, setRefusal] = useState("");
  useLayoutEffect(() => link.watch(() => repaint({})), [link]);
  const ask: Ask = async (intent) => {
    const reply = await link.ask(intent);
    setRefusal(reply.refusal?.text ?? "");
    return reply;
  };
  return { view: link.view, ask, refusal };
}

/** A connection for the board that is on show, or for a plot. */
export function useConnection(link: RoomLink) {
  const connection = useMemo(() => new Connection(link.boardTransport()), [link]);
  useLayoutEffect(() => () => connection.close(), [connection]);
  return connection;
}

/** Whether the line has been down for long enough to be worth a word. */
export function useOutage({ status }: RoomLink) {
  const [lasting, setLasting] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLasting(status !== "well"), status === "well" ? 0 : 600);
    return () => clearTimeout(timer);
  }, [status]);
  return lasting && status !== "well";
}
