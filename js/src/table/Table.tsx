// The live picture of the table, and the pointer on it.
import { useMemo, useRef } from "preact/hooks";
import { distance, swung } from "../geometry";
import type { Link } from "../link";
import { usePaint } from "../looks";
import { useSize } from "../size";
import type { Intent, Point, Post, Reply, State } from "../state";
import { FinishPost, Ribbon, Ruler, Signpost, TableTop } from "./Course";
import { visible } from "./camera";
import { Bands, Fan, fits, Ghosts, SwingLabels } from "./Guides";
import type { Motion } from "./motion";
import { MARGIN, useCamera } from "./useCamera";
import { useSteering } from "./useSteering";
import type { Swinging } from "./useSwing";
import { Lifted, Worm } from "./Worm";

interface Props {
  link: Link;
  state: State;
  motion: Motion;
  swinging: Swinging;
  act(intent: Intent): Promise<Reply>;
}

const POSTS = ["A", "B"] as const;
/** A post can be gripped from this many pixels away, since it may be drawn small. */
const GRIP = 22;

export function Table({ link, state, motion, swinging, act }: Props) {
  const { scene, offer } = state;
  const svg = useRef<SVGSVGElement>(null);
  const world = useRef<SVGGElement>(null);
  const id = useMemo(() => `wu-${Math.random().toString(36).slice(2)}`, []);
  const size = useSize(svg);
  const { camera, gliding } = useCamera(scene, size, motion.landings);
  const steering = useSteering(link, state, act);

  const paint = usePaint(offer.colour);
  const { scale } = camera;
  const middle = {
    scale,
    x: camera.x - MARGIN.left / 2 / scale,
    y: camera.y + (MARGIN.top - MARGIN.bottom) / 2 / scale,
  };
  const view = visible(middle, size);
  const frame = motion.frame();
  const { swing } = swinging;
  const finish = swing ? swung(scene.finish, swing.hold, swing.degrees) : frame.finish;
  const move = offer.kind === "move" && !motion.moving ? offer : null;
  const head = scene.worms[offer.colour ?? ""]?.[0];
  const route = move && steering.route;
  const barred = offer.kind === "pivot" && swing && !fits(offer.swings, swing);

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
    if (offer.kind === "move") steering.press(point, event);
    if (offer.kind !== "pivot") return;
    const [a, b] = [distance(point, finish[0]), distance(point, finish[1])];
    if (Math.min(a, b) <= Math.max(1, GRIP / scale)) swinging.pickUp(a <= b ? "A" : "B", point);
  }

  function drag(event: PointerEvent) {
    if (!event.isPrimary) return;
    if (offer.kind === "move") steering.move(onTable(event), event);
    if (offer.kind === "pivot") swinging.drag(onTable(event));
  }

  function release(event: PointerEvent) {
    if (!event.isPrimary) return;
    steering.release();
    if (swinging.inHand()?.hand === "dragged") void swinging.drop();
  }

  function postKind(post: Post) {
    if (offer.kind !== "pivot") return "";
    if (swing?.hold === post) return "wu-held";
    return barred ? "wu-free wu-barred" : "wu-free";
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
      // A finger scrolls the page, unless it has hold of a worm or a post.
      onTouchStart={(event) =>
        (offer.kind === "move" || swinging.inHand()?.hand === "dragged") && event.preventDefault()
      }
      onPointerMove={drag}
      onPointerUp={release}
      onPointerLeave={(event) => event.buttons || steering.cancel()}
      onPointerCancel={() => {
        steering.cancel();
        swinging.putBack();
      }}
    >
      <g
        ref={world}
        class="wu-world"
        transform={`scale(${scale} ${-scale}) translate(${-view[0]} ${-view[3]})`}
      >
        <TableTop {...scene} />
        <Ruler view={view} scale={scale} />
        <g style={paint}>
          {offer.kind === "pivot" && (swing || !motion.moving) && (
            <Bands finish={scene.finish} swings={offer.swings} hold={swing?.hold} />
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
            happy={offer.kind === "over" && colour === offer.colour && !motion.moving}
          />
        ))}
        <g style={paint}>
          {swing && <Ribbon line={finish} kind={barred ? "wu-barred" : ""} />}
          {POSTS.map((post, k) => (
            <FinishPost at={finish[k ? 1 : 0]} post={post} kind={postKind(post)} />
          ))}
          {swing && <SwingLabels finish={scene.finish} swing={swing} scale={scale} />}
          {steering.stroke.length > 0 && (
            <polyline class="wu-stroke" points={steering.stroke.join(" ")} />
          )}
          {move && route && <Ghosts route={route} laid={move.laid} />}
        </g>
        {frame.lifted && <Lifted {...frame.lifted} gloss={`${id}-${frame.lifted.colour}`} />}
        <Signpost finish={finish} view={view} scale={scale} />
      </g>
    </svg>
  );
}
