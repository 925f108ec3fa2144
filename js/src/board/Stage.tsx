// What every layout has: the caption, the table with its notices, and the bar.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { RunControls } from "../arcade/RunControls";
import { useInView } from "../browser/useInView";
import { OpenCard } from "../cards/Card";
import { ChancesBar } from "../chances/ChancesBar";
import { Refusal } from "../components/Notice";
import { Offer } from "../earlier/Offer";
import { useMeasuring } from "../input/useMeasuring";
import { useSteering } from "../input/useSteering";
import { Table } from "../table/Table";
import { useViewpoint } from "../table/useViewpoint";
import { Announcer } from "./Announcer";
import { Caption } from "./Caption";
import { KernelNotice } from "./Notices";
import { PromptBar, ruleInBar } from "./PromptBar";
import { Showdown } from "./Showdown";
import type { LiveBoard } from "./useBoard";

interface Props {
  live: LiveBoard;
  /** More notices. */
  children?: ComponentChildren;
}

export function Stage({ live, children }: Props) {
  const { connection, state, act, openRule, toggleRule, chip, refusal, layout, reveal } = live;
  const [{ prompt }, bar] = [state, connection.view.advice?.bar];
  const rule = connection.view.rulebook[openRule];
  // A projector draws the table larger too, so that its lines and labels can be seen.
  const magnified = layout.type && layout.type / 17;
  const [surface, notices] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const viewpoint = useViewpoint(live, surface, magnified);
  const steering = useSteering(connection, state, act);
  const measuring = useMeasuring(connection, state);
  const caption = useRef<ComponentChildren>(null);
  if (!reveal.isAboutToStart) caption.current = <Caption live={live} viewpoint={viewpoint} />;
  useInView(notices, refusal);
  return (
    <>
      {reveal.showdown && <Showdown {...reveal.showdown} />}
      {caption.current}
      <div class="wu-stage" data-hit={state.run?.hit ?? undefined}>
        {bar && <ChancesBar {...{ live, bar, steering }} />}
        <Table {...{ live, surface, viewpoint, steering, measuring }} />
        <Announcer live={live} />
        <div ref={notices} class="wu-notices">
          <Offer earlier={connection.view.earlier} act={act} />
          {children}
          {refusal ? (
            <Refusal>
              {refusal.text} {refusal.rule !== ruleInBar(state) && chip(refusal.rule)}
            </Refusal>
          ) : (
            prompt.kind === "setup" && prompt.fault && <Refusal>{prompt.fault}</Refusal>
          )}
          <KernelNotice connection={connection} />
        </div>
      </div>
      {rule && (
        <OpenCard
          key={openRule}
          {...{ connection, rule, id: openRule, magnified }}
          close={() => toggleRule(openRule)}
        />
      )}
      <PromptBar {...{ live, steering, measuring }}>
        {prompt.kind === "arcade" && <RunControls live={live} crashed={prompt.crashed} />}
      </PromptBar>
    </>
  );
}
