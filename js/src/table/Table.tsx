// The live picture of the table.
import { useMemo, useRef } from "preact/hooks";
import { toGoInWords } from "../board/Announcer";
import { useShrunk, useSize } from "../board/size";
import type { Live } from "../board/useBoard";
import { usePaint } from "../components/looks";
import { useArranging } from "../input/useArranging";
import { useCrosshair } from "../input/useCrosshair";
import { type Gesture, postsAreLoose, useHand } from "../input/useHand";
import { useSteering } from "../input/useSteering";
import type { Swing } from "../input/useSwing";
import type { Box, Post, Scene } from "../protocol";
import { FinishPost, Ribbon, Ruler, Signpost, TableTop } from "./Course";
import { joined } from "./camera";
import { Bands, Crosshair, Fan, Ghosts, Landing, SwingLabels } from "./Guides";
import { distance, heldFirst, swung } from "./geometry";
import { Faults, Marks, OtherLine } from "./Marks";
import { Auras, Counts, Obstacles, PowerUps } from "./Obstacles";
import { framed, useCamera } from "./useCamera";
import { Lifted, Worm } from "./Worm";

const POSTS = ["A", "B"] as const;

/** What Space does at the crosshair, by the prompt or the tool. */
const SPACE: Record<string, string> = {
  move: "goes there",
  setup: "takes hold",
  arrow: "takes hold",
  erase: "rubs out",
};
/** A what-if swing is not framed beforehand, so the view widens once it is under way. */
function withRoomFor(swing: Swing | null, scene: Scene): Scene {
  if (!swing || Math.abs(swing.degrees) < 30) return scene;
  const [[x, y], reach] = [heldFirst(scene.finish, swing.hold)[0], distance(...scene.finish) + 0.7];
  const circle: Box = [x - reach, y - reach, x + reach, y + reach];
  return { ...scene, action: joined(scene.action, circle) };
}

/** `magnified` is how much larger than usual to draw it all, for a projector. */
export function Table({ live, magnified }: { live: Live; magnified?: number }) {
  const { connection, state, motion, swinging, drawing, act, tableKeys } = live;
  const { scene, prompt } = state;
  const { swing, swings, barred } = swinging;
  const svg = useRef<SVGSVGElement>(null);
  const world = useRef<SVGGElement>(null);
  const id = useMemo(() => `wu-${Math.random().toString(36).slice(2)}`, []);
  const size = useShrunk(useSize(svg), magnified);
  const { camera, gliding } = useCamera(withRoomFor(swing, scene), size, motion.landings);
  const steering = useSteering(connection, state, act);
  const arranging = useArranging(scene, camera.scale, act);

  const paint = usePaint(prompt.colour);
  const { scale } = camera;
  const view = framed(camera, size);
  const frame = arranging.pieces ? { ...arranging.pieces, lifted: undefined } : motion.frame();
  const finish = swing ? swung(scene.finish, swing.hold, swing.degrees) : frame.finish;
  const move = prompt.kind === "move" && !motion.moving && !swing ? prompt : null;
  const head = scene.worms[prompt.colour ?? ""]?.[0];
  const advised = live.pointed?.route.length ? { points: live.pointed.route, wins: false } : null;
  const route = move && (advised ?? steering.route);
  const landing = !swing && live.pointed?.finish;
  const winner =
    prompt.kind === "over" ? prompt.colour : prompt.kind === "verdict" && prompt.winner;

  const byPrompt: Record<string, Gesture> = { move: steering, annotate: drawing, setup: arranging };
  const usual = byPrompt[prompt.kind];
  const hand = useHand({ state, swinging, usual, world, finish, scale });
  const space = SPACE[prompt.kind === "annotate" ? drawing.tool : prompt.kind] ?? "marks it";
  const crosshair = useCrosshair({ state, gesture: swing ? undefined : usual, space, view });
  tableKeys.current = crosshair.onKeyDown;

  function postKind(name: Post) {
    if (swing?.hold === name) return "wu-held";
    if (barred) return "wu-free wu-barred";
    return swing || prompt.kind === "pivot" ? "wu-free" : postsAreLoose(state) ? "wu-loose" : "";
  }

  const picture = (
    <svg
      ref={svg}
      class="wu-table"
      data-offer={prompt.kind}
      data-still={!motion.moving && !gliding}
      viewBox={`0 0 ${size.width} ${size.height}`}
      role="img"
      aria-label={`The table. ${toGoInWords(state.seats)}`}
      {...hand}
      onPointerDownCapture={crosshair.giveWay}
      onPointerLeave={(event) => event.buttons || steering.cancel()}
    >
      <g
        ref={world}
        class="wu-world"
        transform={`scale(${scale} ${-scale}) translate(${-view[0]} ${-view[3]})`}
      >
        <TableTop edges={scene.edges} start={arranging.pieces?.start ?? scene.start} />
        {state.mode !== "present" && !state.lesson && !(state.run && state.mode === "play") && (
          <Ruler view={view} scale={scale} />
        )}
        <Obstacles obstacles={frame.obstacles} />
        <PowerUps powerUps={arranging.pieces?.powerUps ?? scene.powerUps} />
        <Auras effects={scene.effects} worms={frame.worms} />
        {scene.ghosts && <OtherLine {...scene.ghosts} />}
        <g style={paint}>
          {swings && (swing || (prompt.kind === "pivot" && !motion.moving)) && (
            <Bands finish={scene.finish} swings={swings} hold={swing?.hold} />
          )}
          {!swing && <Ribbon line={finish} />}
          {move && head && <Fan head={head} arcs={move.arcs} />}
        </g>
        {Object.entries(frame.worms).map(([colour, segments]) => (
          <Worm
            key={colour}
            colour={colour}
            segments={segments}
            gloss={`${id}-${colour}`}
            lifting={route && colour === prompt.colour ? route.points.length : 0}
            happy={colour === winner && !motion.moving}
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
        <Counts effects={scene.effects} worms={frame.worms} scale={scale} />
        {frame.lifted && <Lifted {...frame.lifted} gloss={`${id}-${frame.lifted.colour}`} />}
        {!motion.moving && <Marks marks={[...scene.marks, ...drawing.sketch]} scale={scale} />}
        {prompt.kind === "setup" && !arranging.pieces && <Faults spots={prompt.form.spots} />}
        <Signpost finish={finish} view={view} scale={scale} />
        {crosshair.at && <Crosshair at={crosshair.at} holding={crosshair.holding} scale={scale} />}
      </g>
    </svg>
  );
  return (
    <>
      {picture}
      <p class="wu-aiming" role="status">
        {crosshair.words}
      </p>
    </>
  );
}
