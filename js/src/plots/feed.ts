import type { LiveBoard } from "../board/useBoard";
import type { Feed } from "./Plot";

/** What a board gives its plots, in any layout. */
export const boardFeed = ({ connection: { view }, swinging, motion }: LiveBoard): Feed => ({
  data: view.sources,
  swing: swinging.swing,
  status: view.advice?.plot,
  waiting: motion.moving,
});
