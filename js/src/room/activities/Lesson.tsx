// A lesson's grid, with the teacher's control of its pace.

import { button, mainButton } from "../../components/buttons";
import type { LessonOverview } from "../../protocol";
import { useSay } from "../../words";
import { Grid } from "../Grid";
import type { ActivityProps } from "./Activity";

export function Lesson({ overview, ask, leave }: ActivityProps<LessonOverview>) {
  const say = useSay();
  const { openTasks, tasks, learners } = overview;
  const pace = (tasks: number | null) => () => ask({ type: "pace", tasks });
  // Pacing begins where the middle student is, so that half the class is not sent back.
  const places = learners.map(({ at }) => at ?? 0).sort((a, b) => a - b);
  const middle = (places[(places.length - 1) >> 1] ?? 0) + 1;
  const isPaced = openTasks !== null && openTasks < tasks.length;
  const controls = (
    <>
      {isPaced &&
        mainButton(say("Open task {number}", { number: openTasks + 1 }), pace(openTasks + 1), {
          key: "next",
        })}
      {isPaced
        ? button(say("Open them all"), pace(null))
        : tasks.length > 1 &&
          button(say("Pace"), pace(Math.min(middle, tasks.length - 1)), {
            title: say("Keep the class to the tasks that you open"),
          })}
      {leave}
    </>
  );
  return <Grid grid={overview} {...{ ask, controls }} openTasks={openTasks ?? tasks.length} />;
}
