// The live picture of the table, and the pointer on it.
import { useMemo, useRef } from "preact/hooks";
import { distance, heldFirst, swung } from "../geometry";
import type { Link } from "../link";
import { usePaint } from "../looks";
import { useShrunk, useSize } from "../size";
import type { Act, Box, Point, Post, Scene, State } from "../state";
import { FinishPost, Ribbon, Ruler, Signpost, TableTop } from "./Course";
import { joined } from "./camera";
import { Bands, Fan, Ghosts, SwingLabels } from "./Guides";
import { Faults, Marks, OtherLine } from "./Marks";
import type { Motion } from "./motion";
import { Auras, Counts, Obstacles, PowerUps } from "./Obstacles";
import { useArranging } from "./useArranging";
import { framed, useCamera } from "./useCamera";
import type { Drawing } from "./useDrawing";
import { useSteering } from "./useSteering";
import type { Swing, Swinging } from "./useSwing";
import { Lifted, Worm } from "./Worm";

interface Props {
  link: Link;
  state: State;
  motion: Motion;
  swinging: Swinging;
  drawing: Drawing;
  act: Act;
  /** How much larger than usual to draw it all, for a projector. */
  magnified?: number;
}

/** One thing that a drag can mean. */
export interface Gesture {
  press(point: Point, event: PointerEvent): void;
  move(point: Point, event: PointerEvent): void;
  release(): void;
  cancel(): void;
}

const POSTS = ["A", "B"] as const;
/** A post can be gripped from this many pixels away, since it may be drawn small. */
const GRIP = 22;

/** A what-if swing is not framed beforehand, so the view widens once it is under way. */
function withRoomFor(swing: Swing | null, scene: Scene): Scene {
  if (!swing || Math.abs(swing.degrees) < 30) return scene;
  const [[x, y], reach] = [heldFirst(scene.finish, swing.hold)[0], distance(...scene.finish) + 0.7];
  const circle: Box = [x - reach, y - reach, x + reach, y + reach];
  return { ...scene, action: joined(scene.action, circle) };
}

export function Table({ link, state, motion, swinging, drawing, act, magnified }: Props) {
  const { scene, offer } = state;
  const { swing, swings, barred } = swinging;
  const svg = useRef<SVGSVGElement>(null);
  const world = useRef<SVGGElement>(null);
  const inUse = useRef<"post" | "other" | null>(null);
  const id = useMemo(() => `wu-${Math.random().toString(36).slice(2)}`, []);
  const size = useShrunk(useSize(svg), magnified);
  const { camera, gliding } = useCamera(withRoomFor(swing, scene), size, motion.landings);
  const steering = useSteering(link, state, act);
  const arranging = useArranging(scene, camera.scale, act);

  const paint = usePaint(offer.colour);
  const { scale } = camera;
  const view = framed(camera, size);
  const frame = arranging.pieces ? { ...arranging.pieces, lifted: undefined } : motion.frame();
  const finish = swing ? swung(scene.finish, swing.hold, swing.degrees) : frame.finish;
  const move = offer.kind === "move" && !motion.moving && !swing ? offer : null;
  const head = scene.worms[offer.colour ?? ""]?.[0];
  const route = move && steering.route;
  // A post may be picked up at any time, to ask what if.
  const loose = !state.run && (state.mode === "play" || state.mode === "present");
  const winner = offer.kind === "over" ? offer.colour : offer.kind === "verdict" && offer.winner;

  function postAt(point: Point): Post | null {
    if (!loose && offer.kind !== "pivot") return null;
    // While a worm is being steered, a click near a post is for the worm.
    const reach = offer.kind === "move" ? 0.55 : Math.max(1, GRIP / scale);
    const [a, b] = [distance(point, finish[0]), distance(point, finish[1])];
    return Math.min(a, b) > reach ? null : a <= b ? "A" : "B";
  }

  const post: Gesture = {
    press(point) {
      const name = postAt(point);
      if (name) swinging.pickUp(name, point);
      else swinging.carryTo(point);
    },
    move: swinging.drag,
    release: swinging.drop,
    cancel: swinging.putBack,
  };
  const byOffer: Record<string, Gesture> = { move: steering, annotate: drawing, setup: arranging };
  const gesture = () =>
    inUse.current === "post" ? post : swinging.inHand() ? undefined : byOffer[offer.kind];

  /** Read afresh at each event, so that scrolling and zooming cannot put it off. */
  function onTable({ clientX, clientY }: PointerEvent): Point {
    const matrix = world.current?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    return [Math.round(x * 100) / 100, Math.round(y * 100) / 100];
  }

  function press(event: PointerEvent) {
    if (event.button !== 0 || !event.isPrimary) return;
    const point = onTable(event);
    svg.current?.setPointerCapture(event.pointerId);
    const carried = offer.kind === "pivot" && swinging.inHand();
    inUse.current = postAt(point) || carried ? "post" : "other";
    gesture()?.press(point, event);
  }

  function letGo(how: "release" | "cancel") {
    if (inUse.current) gesture()?.[how]();
    inUse.current = null;
  }

  function postKind(name: Post) {
    if (swing?.hold === name) return "wu-held";
    if (barred) return "wu-free wu-barred";
    return swing || offer.kind === "pivot" ? "wu-free" : loose ? "wu-loose" : "";
  }

  return (
    <svg
      ref={svg}
      class="wu-table"
      data-offer={offer.kind}
      data-still={!motion.moving && !gliding}
      viewBox={`0 0 ${size.width} ${size.height}`}
      role="img"
      aria-label={`The table. Segments to go: ${state.seats.map((s) => `${s.name} ${s.toGo}`).join(", ")}.`}
      onPointerDown={press}
      // A finger scrolls the page, unless it has hold of something.
      onTouchStart={(event) => gesture() && event.preventDefault()}
      onPointerMove={(event) => event.isPrimary && gesture()?.move(onTable(event), event)}
      onPointerUp={(event) => event.isPrimary && letGo("release")}
      onPointerLeave={(event) => event.buttons || steering.cancel()}
      onPointerCancel={() => letGo("cancel")}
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
          {swings && (swing || (offer.kind === "pivot" && !motion.moving)) && (
            <Bands finish={scene.finish} swings={swings} hold={swing?.hold} />
          )}
          {!swing && <Ribbon line={finish} />}
          {move && head && <Fan head={head} runs={move.runs} />}
        </g>
        {Object.entries(frame.worms).map(([colour, segments]) => (
          <Worm
            key={colour}
            colour={colour}
            segments={segments}
            gloss={`${id}-${colour}`}
            lifting={route && colour === offer.colour ? route.points.length : 0}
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
          {offer.kind === "move" && steering.stroke.length > 0 && (
            <polyline class="wu-stroke" points={steering.stroke.join(" ")} />
          )}
          {move && route && <Ghosts route={route} laid={move.laid} />}
        </g>
        <Counts effects={scene.effects} worms={frame.worms} scale={scale} />
        {frame.lifted && <Lifted {...frame.lifted} gloss={`${id}-${frame.lifted.colour}`} />}
        {!motion.moving && <Marks marks={[...scene.marks, ...drawing.sketch]} scale={scale} />}
        {offer.kind === "setup" && !arranging.pieces && <Faults spots={offer.form.spots} />}
        <Signpost finish={finish} view={view} scale={scale} />
      </g>
    </svg>
  );
}
