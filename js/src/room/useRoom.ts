import { useEffect, useState } from "preact/hooks";
import { useWatched } from "../components/useRepaint";
import type { Reply, RoomIntent } from "../protocol";
import type { RoomConnection } from "../transport/roomConnection";

export type Ask = (intent: RoomIntent) => Promise<Reply>;

/** Milliseconds for which the room has to be out of reach before that is worth a word. */
const BRIEF_OUTAGE = 600;

/** The room's view, whether it `isDown`, and a way to ask that keeps the last refusal. */
export function useRoom(room: RoomConnection) {
  const { view, health } = useWatched(room);
  const [refusal, setRefusal] = useState("");
  const ask: Ask = async (intent) => {
    const reply = await room.ask(intent);
    setRefusal(reply.refusal?.text ?? "");
    return reply;
  };
  const [lasting, setLasting] = useState(false);
  useEffect(() => {
    if (health === "well") return setLasting(false);
    const timer = setTimeout(() => setLasting(true), BRIEF_OUTAGE);
    return () => clearTimeout(timer);
  }, [health]);
  return { view, ask, refusal, isDown: lasting && health !== "well" };
}
