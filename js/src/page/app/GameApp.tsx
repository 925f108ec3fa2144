// The whole game as an app: a menu, and a screen for each thing to do.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Notice } from "../../components/Notice";
import { useRepaint } from "../../components/useRepaint";
import { focusBoard } from "../../input/focus";
import { mount } from "../../mount";
import type { Homework } from "../homework";
import { Menu } from "./Menu";
import { RuleBar, RuleList } from "./Rules";
import { useRoute } from "./route";

export function GameApp({ homework }: { homework: Homework }) {
  const router = useRoute();
  const { route, enter, turnTo, leave } = router;
  const [screen = "", rule] = route;
  const numbers = homework.partsOn(screen);
  const number = numbers[Number(rule ?? 0)];
  if (number === undefined) return <Menu {...{ homework, router }} />;
  if (screen !== "rules") return <Screen key={number} {...{ homework, number }} home={leave} />;
  const titles = numbers.map((each) => homework.parts[each]?.transport?.view.card?.title ?? "");
  if (rule === undefined) {
    return <RuleList {...{ titles, leave }} open={(k) => enter(screen, `${k}`)} />;
  }
  return (
    <>
      <RuleBar
        at={+rule}
        count={titles.length}
        leave={leave}
        open={(k) => turnTo(screen, `${k}`)}
      />
      <Screen key={number} {...{ homework, number }} />
    </>
  );
}

function Screen(props: { homework: Homework; number: number; home?(): void }) {
  const { homework, number, home } = props;
  const frame = useRef<HTMLDivElement>(null);
  const repaint = useRepaint();
  const part = homework.parts[number];
  useLayoutEffect(() => homework.show(number), []);
  useLayoutEffect(() => {
    if (!frame.current || !part?.transport) return;
    const unmount = mount(frame.current, part.transport, home);
    focusBoard(frame.current.querySelector(".wormup"));
    return unmount;
  }, [part?.transport]);
  return (
    <>
      {part?.fault && (
        <div class="wormup wu-app-fault">
          <Notice
            kind="wu-banner"
            urgent
            dismiss={() => {
              part.fault = "";
              repaint();
            }}
          >
            {part.fault}
          </Notice>
        </div>
      )}
      <div
        ref={frame}
        class="wu-frame"
        data-part={number}
        inert={part?.kind !== "fixed" && homework.progress < 1}
      />
    </>
  );
}
