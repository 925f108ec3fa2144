// The live picture of the table. It draws the same scene as Python's still picture does.

import type { RefObject } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { FadingWorms } from "../arcade/FadingWorms";
import { useThumb } from "../arcade/useThumb";
import { toGoInWords } from "../board/Announcer";
import type { LiveBoard } from "../board/useBoard";
import { randomId } from "../browser/randomId";
import { Best, Shading } from "../chances/Shading";
import { usePaint } from "../components/looks";
import { type SpaceDoes, useCrosshair } from "../input/useCrosshair";
import type { Measuring } from "../input/useMeasuring";
import { type Gesture, postsAreLoose, usePointer } from "../input/usePointer";
import type { Steering } from "../input/useSteering";
import type { Post, Prompt } from "../protocol";
import { useSay } from "../words";
import { Celebration } from "./Celebration";
import { between, swung } from "./geometry";
import { FinishPost, Ribbon, Ruler, Signpost, TableTop } from "./pieces/Course";
import { Bands, Crosshair, Fan, Ghosts, Landing, SwingLabels } from "./pieces/Guides";
import { Turned } from "./pieces/Label";
import { Lifted } from "./pieces/Lifted";
import { Faults, Marks, OtherLine, useSettled } from "./pieces/Marks";
import { Auras, Counts, Obstacles, PowerUps } from "./pieces/Obstacles";
import { Tape } from "./pieces/Tape";
import { type Mood, Worm } from "./pieces/Worm";
import type { Viewpoint } from "./useViewpoint";

const POSTS = ["A", "B"] as const;

/** What Space does at the crosshair, by the prompt or the tool. */
const SPACE: Record<string, SpaceDoes> = {
  move: "go",
  setup: "hold",
  arrow: "hold",
  erase: "erase",
};

function winnerOf(prompt: Prompt) {
  if (prompt.kind === "verdict") return prompt.winner;
  return prompt.kind === "over" || (prompt.kind === "ended" && prompt.won) ? prompt.colour : null;
}

interface Props {
  live: LiveBoard;
  surface: RefObject<HTMLDivElement | null>;
  viewpoint: Viewpoint;
  steering: Steering;
  measuring: Measuring;
}

export function Table({ live, surface, viewpoint, steering, measuring }: Props) {
  const say = useSay();
  const { state, motion, swinging, drawing, arranging, tableKeys, layout } = live;
  const { scene, prompt, run } = state;
  const { swing, swings, barred } = swinging;
  const { screen, scale, view, turned, gliding } = viewpoint;
  const world = useRef<SVGGElement>(null);
  const id = useMemo(() => `wu-${randomId()}`, []);
  const bar = live.connection.view.advice?.bar;

  const paint = usePaint(prompt.colour);
  const frame = arranging.pieces ? { ...arranging.pieces, lifted: undefined } : motion.frame();
  const finish = swing ? swung(scene.finish, swing.hold, swing.degrees) : frame.finish;
  const move = prompt.kind === "move" && !motion.moving && !swing ? prompt : null;
  const head = scene.worms[prompt.colour ?? ""]?.[0];
  const advised = live.pointed?.route.length ? { points: live.pointed.route, wins: false } : null;
  const route = move ? (advised ?? steering.route) : null;
  const landing = !swing && live.pointed?.finish;
  const best = !(live.inFlux || motion.moving || route || landing) && bar?.best;
  const winner = motion.moving ? null : winnerOf(prompt);
  const home = state.seats.filter(({ toGo }) => toGo === 0).map(({ colour }) => colour);
  const pieces = [...finish, ...Object.values(frame.worms).flat()];
  const quiet = !state.editor?.notices.length && !state.editor?.differs;
  const celebrates = winner && quiet && (prompt.kind !== "verdict" || prompt.tone === "right");
  const hit = run && run.hit !== null && (live.arcade.stunned || prompt.kind === "ended");

  function moodOf(colour: string): Mood {
    if (colour === winner) return "happy";
    const hurt = live.reveal.flinching?.includes(colour) || (hit && colour === prompt.colour);
    return hurt ? "flinching" : "calm";
  }
  const goalOf = (colour: string) =>
    run ? undefined : (colour === prompt.colour && route?.points.at(-1)) || between(...finish, 0.5);

  const byPrompt: Record<string, Gesture> = {
    move: steering,
    annotate: drawing,
    setup: measuring.on ? measuring : { ...arranging, press: (at) => arranging.press(at, scale) },
  };
  const thumb = useThumb(live.arcade, head, turned);
  const usual = byPrompt[prompt.kind];
  const hand = usePointer({
    state,
    swinging,
    usual: prompt.kind === "arcade" ? thumb : usual,
    world,
    finish,
    scale,
    inDocument: layout.inDocument,
  });
  const marks = useSettled(scene.marks, motion.moving);
  const space = SPACE[prompt.kind === "annotate" ? drawing.tool : prompt.kind] ?? "mark";
  const crosshair = useCrosshair({
    state,
    gesture: swing ? undefined : usual,
    space,
    view,
    turned,
  });
  tableKeys.current = crosshair.onKeyDown;

  function postKind(name: Post) {
    if (swing?.hold === name) return "wu-held";
    if (barred) return "wu-free wu-barred";
    return swing || prompt.kind === "pivot" ? "wu-free" : postsAreLoose(state) ? "wu-loose" : "";
  }

  const picture = (
    <svg
      class="wu-table"
      data-offer={prompt.kind}
      data-still={!motion.moving && !gliding}
      viewBox={`0 0 ${screen.width} ${screen.height}`}
      role="img"
      aria-label={`${say("The table.")} ${toGoInWords(say, state.seats)}`}
      {...hand}
      onPointerDownCapture={crosshair.giveWay}
      onPointerLeave={(event) =>
        event.buttons || event.pointerType === "touch" || steering.cancel()
      }
    >
      <g
        ref={world}
        class="wu-world"
        transform={`${turned ? `translate(0 ${screen.height}) rotate(-90)` : ""} scale(${scale} ${-scale}) translate(${-view[0]} ${-view[3]})`}
      >
        <TableTop edges={scene.edges} start={arranging.pieces?.start ?? scene.start} />
        {state.mode !== "present" &&
          !state.lesson &&
          !layout.noteAbove &&
          !(run && state.mode === "play") && <Ruler view={view} scale={scale} />}
        <Obstacles obstacles={frame.obstacles} />
        <PowerUps powerUps={arranging.pieces?.powerUps ?? scene.powerUps} />
        <Auras effects={scene.effects} worms={frame.worms} />
        {scene.ghosts && <OtherLine {...scene.ghosts} />}
        <g style={paint}>
          {swings && (swing || (prompt.kind === "pivot" && !motion.moving)) && (
            <Bands finish={scene.finish} swings={swings} hold={swing?.hold} shaded={!!bar?.arcs} />
          )}
          {swing && bar?.arcs && (
            <Shading
              finish={scene.finish}
              arcs={bar.arcs}
              seat={bar.players.indexOf(bar.arcs.player)}
              hold={swing.hold}
            />
          )}
          {!swing && <Ribbon line={finish} />}
          {move && head && <Fan head={head} arcs={move.arcs} />}
        </g>
        {run && <FadingWorms worms={frame.worms} home={home} id={id} />}
        {Object.entries(frame.worms).map(([colour, segments]) => (
          <Worm
            key={colour}
            colour={colour}
            segments={segments}
            gloss={`${id}-${colour}`}
            lifting={route && colour === prompt.colour ? route.points.length : 0}
            mood={moodOf(colour)}
            goal={goalOf(colour)}
          />
        ))}
        <g style={paint}>
          {swing && <Ribbon line={finish} kind={barred ? "wu-barred" : ""} />}
          {POSTS.map((name, k) => (
            <FinishPost at={finish[k ? 1 : 0]} post={name} kind={postKind(name)} />
          ))}
          {swing && (
            <SwingLabels finish={scene.finish} swing={swing} scale={scale} barred={barred} />
          )}
          {prompt.kind === "move" && steering.stroke.length > 0 && (
            <polyline class="wu-stroke" points={steering.stroke.join(" ")} />
          )}
          {landing && <Landing finish={landing} />}
          {move && route && <Ghosts route={route} laid={move.laid} />}
        </g>
        {best && <Best {...{ best, scene, scale }} />}
        <Counts effects={scene.effects} worms={frame.worms} {...{ scale, view }} />
        <Marks marks={[...marks, ...drawing.sketch]} {...{ scale, view, pieces }} />
        {measuring.ends && <Tape ends={measuring.ends} reading={measuring.tape} />}
        {prompt.kind === "setup" && !arranging.pieces && <Faults spots={prompt.form.spots} />}
        <Signpost finish={finish} view={view} scale={scale} />
        {crosshair.at && <Crosshair at={crosshair.at} holding={crosshair.holding} scale={scale} />}
      </g>
    </svg>
  );
  return (
    <>
      <div ref={surface} class="wu-surface">
        <Turned.Provider value={turned}>
          {picture}
          {frame.lifted && (
            <Lifted
              lift={frame.lifted}
              gloss={`${id}-${frame.lifted.colour}`}
              scale={scale * viewpoint.magnified}
              {...{ view, turned }}
            />
          )}
        </Turned.Provider>
        {run && run.hit !== null && <div key={run.hit} class="wu-ouch" />}
        {celebrates && <Celebration winner={winner} />}
      </div>
      <p class="wu-aiming" role="status">
        {crosshair.words}
      </p>
    </>
  );
}
