// A card's example: a small table to step through. Every frame is here, so it needs no kernel.

import { useMemo, useRef, useState } from "preact/hooks";
import { RevealStrip } from "../board/Caption";
import { shrunk, useSize } from "../board/size";
import { prefersStillness } from "../browser/animation";
import { randomId } from "../browser/randomId";
import { iconButton } from "../components/buttons";
import { Prose } from "../components/Prose";
import { ScrollBox } from "../components/ScrollBox";
import { keepsFromNotebook } from "../input/keys";
import type { Card, Scene } from "../protocol";
import { fitted, visible } from "../table/camera";
import { Motion } from "../table/motion";
import { FinishPost, Ribbon, TableTop } from "../table/pieces/Course";
import { Lifted } from "../table/pieces/Lifted";
import { Marks } from "../table/pieces/Marks";
import { Auras, Counts, Obstacles, PowerUps } from "../table/pieces/Obstacles";
import { Worm } from "../table/pieces/Worm";
import { usePlayback } from "../table/useMotion";
import { useSay } from "../words";

interface Props {
  card: Card;
  magnified?: number;
  onStep?(frame: number): void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

export function Example({ card: { frames, opens }, magnified, onStep }: Props) {
  const say = useSay();
  const [at, setAt] = useState(opens);
  const frame = frames[at];
  const motion = useMemo(() => frame && new Motion(frame), [frames]);
  if (!frame || !motion) return null;
  const last = at === frames.length - 1;

  function go(to: number) {
    const next = frames[to];
    if (!next) return;
    motion?.show(next, !prefersStillness());
    setAt(to);
    onStep?.(to);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!keepsFromNotebook(event) || event.key === "Escape") return;
    event.stopPropagation();
    const scrolls = event.key === "ArrowUp" || event.key === "ArrowDown";
    const reading = scrolls && (event.target as Element).matches(".wu-scrolls");
    if (!reading && event.key !== "Enter" && event.key !== " ") event.preventDefault();
    go(at + (STEPS[event.key] ?? Number.NaN));
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form
    <div
      class="wu-example"
      role="group"
      aria-label={say("Example")}
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <LittleTable scene={frame.scene} motion={motion} magnified={magnified} />
      <div class="wu-telling">
        {frame.reveal && <RevealStrip {...frame.reveal} />}
        <ScrollBox kind="wu-told-here">
          <div aria-live="polite">{frame.note ? <Prose html={frame.note} /> : frame.said}</div>
        </ScrollBox>
        {frames.length > 1 && (
          <span class="wu-steps">
            {iconButton(say("Step back"), "left", () => go(at - 1), { "aria-disabled": !at })}
            <small>
              {at + 1}/{frames.length}
            </small>
            <button type="button" class="wu-button wu-main" onClick={() => go(last ? 0 : at + 1)}>
              {last ? say("Again") : say("Step")}
            </button>
          </span>
        )}
      </div>
    </div>
  );
}

function LittleTable(props: { scene: Scene; motion: Motion; magnified?: number }) {
  const say = useSay();
  const { scene, motion } = props;
  usePlayback(motion);
  const box = useRef<HTMLDivElement>(null);
  const id = useMemo(() => `wu-${randomId()}`, []);
  const size = shrunk(useSize(box) ?? { width: 500, height: 230 }, props.magnified);
  const camera = fitted(scene.everything, size);
  const [{ scale }, view] = [camera, visible(camera, size)];
  const { worms, finish, obstacles, lifted } = motion.frame();
  const pieces = [...finish, ...Object.values(worms).flat()];
  return (
    <div ref={box} class="wu-little">
      <svg viewBox={`0 0 ${size.width} ${size.height}`} role="img" aria-label={say("The table")}>
        <g transform={`scale(${scale} ${-scale}) translate(${-view[0]} ${-view[3]})`}>
          <TableTop edges={scene.edges} start={scene.start} />
          <Obstacles obstacles={obstacles} />
          <PowerUps powerUps={scene.powerUps} />
          <Auras effects={scene.effects} worms={worms} />
          <Ribbon line={finish} />
          {Object.entries(worms).map(([colour, segments]) => (
            <Worm key={colour} {...{ colour, segments }} gloss={`${id}-${colour}`} />
          ))}
          <FinishPost at={finish[0]} post="A" />
          <FinishPost at={finish[1]} post="B" />
          <Counts effects={scene.effects} {...{ worms, scale, view }} />
          {!motion.moving && <Marks marks={scene.marks} {...{ scale, view, pieces }} />}
        </g>
      </svg>
      {lifted && (
        <Lifted
          lift={lifted}
          gloss={`${id}-${lifted.colour}`}
          view={view}
          scale={scale * (props.magnified ?? 1)}
        />
      )}
    </div>
  );
}
