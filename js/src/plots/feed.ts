import type { LiveBoard } from "../board/useBoard";
import { postsAreLoose } from "../input/usePointer";
import type { Feed } from "./Plot";

/** What a board gives its plots, in any layout. */
export const boardFeed = ({ connection, state, swinging, motion, act }: LiveBoard): Feed => ({
  data: connection.view.sources,
  node: state.node,
  swing: swinging.swing,
  statuses: connection.view.advice?.plots,
  waiting: motion.moving,
  onIndex: state.editor ? (index) => act({ type: "moment", index }) : undefined,
  onSwing: postsAreLoose(state) ? swinging.swingTo : undefined,
});
