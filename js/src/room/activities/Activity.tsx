// The teacher's screen for whatever the class is doing.

import type { ComponentChildren, VNode } from "preact";
import type { Overview } from "../../protocol";
import type { RoomConnection } from "../../transport/roomConnection";
import type { Ask } from "../useRoom";
import { Lesson } from "./Lesson";
import { Poll } from "./Poll";
import { Tables } from "./Tables";
import { Together } from "./Together";

/** What each activity's screen is given. */
export interface ActivityProps<Kind> {
  overview: Kind;
  room: RoomConnection;
  ask: Ask;
  /** The button that leads to the other things to do. */
  leave: ComponentChildren;
  /** The size of a plot's type, in pixels. */
  type: number;
}

/** With a return type, a kind that has no case here is a type error. */
export function Activity({ overview, ...rest }: ActivityProps<Overview>): VNode {
  switch (overview.kind) {
    case "tables":
      return <Tables overview={overview} {...rest} />;
    case "together":
      return <Together overview={overview} {...rest} />;
    case "poll":
      return <Poll overview={overview} {...rest} />;
    case "lesson":
      return <Lesson overview={overview} {...rest} />;
  }
}
