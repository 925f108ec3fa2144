// The camera in motion: it glides after the action, and shows the whole table when asked.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Size, shrunk, useSize } from "../board/size";
import type { LiveBoard } from "../board/useBoard";
import { everyFrame, prefersStillness } from "../browser/animation";
import { useRepaint } from "../components/useRepaint";
import type { Swing } from "../input/useSwing";
import type { ChancesBar, Scene } from "../protocol";
import { aim, around, type Camera, fitted, holds, joined, sees, USUAL, visible } from "./camera";
import { distance, heldFirst, mix } from "./geometry";

export type Viewpoint = ReturnType<typeof useViewpoint>;

/** A disc is drawn 0.96 across, so this makes it over 16 pixels. */
const STEERABLE_BY_THUMB = 17;
/** For a close-up, and for a lesson, whose tables have few pieces and no ruler to compare them by. */
const CLOSEST = 56;
/** A runner has to see the next obstacle in time to turn, and has no need to see its tail. */
const AHEAD_IN_A_RUN = 0.7;
/** Pixels kept clear all round, for the ruler. */
const MARGIN = 6;
/** Milliseconds. The camera lags its target twice over by this, which eases it at both ends. */
const LAG = 60;

/** The scene as if the race were only the worms, and where they go next. */
function nearTheWorms(scene: Scene): Scene {
  const { everything, action, wormsNear } = scene;
  const isWhole = action.every((edge, k) => edge === everything[k]);
  return { ...scene, everything: wormsNear, action: isWhole ? wormsNear : action };
}

/** A what-if swing is not framed beforehand, so the view widens once it is under way. */
function withRoomFor(swing: Swing | null, scene: Scene): Scene {
  if (!swing || Math.abs(swing.degrees) < 30) return scene;
  const [held] = heldFirst(scene.finish, swing.hold);
  return { ...scene, action: joined(scene.action, around(held, distance(...scene.finish) + 0.7)) };
}

/** With the chances on show, a pivot's best landing may be anywhere round either post. */
function withRoomForChances(bar: ChancesBar | null | undefined, asked: string, scene: Scene) {
  if (!(bar && (asked === "pivot" || bar.best?.choice.finish))) return scene;
  const circles = scene.finish.map((post) => around(post, distance(...scene.finish) + 0.7));
  return { ...scene, action: circles.reduce((a, b) => joined(a, b), scene.action) };
}

const towards = (from: Camera, to: Camera, share: number): Camera => ({
  x: mix(from.x, to.x, share),
  y: mix(from.y, to.y, share),
  scale: mix(from.scale, to.scale, share),
});

/** Whether two cameras differ by less than a pixel. */
const alike = (a: Camera, b: Camera) =>
  Math.hypot(a.x - b.x, a.y - b.y) * a.scale < 0.7 && Math.abs(a.scale / b.scale - 1) < 0.002;

/** `magnified` is how much larger than usual to draw it all, for a projector. */
export function useViewpoint(
  live: LiveBoard,
  surface: RefObject<HTMLElement | null>,
  magnified = 1,
) {
  const { state, motion, swinging, layout } = live;
  const { prompt, stamps } = state;
  const { turned } = layout;
  const measured = useSize(surface);
  const screen = shrunk(measured ?? { width: 850, height: 280 }, magnified);
  const size: Size = turned ? { width: screen.height, height: screen.width } : screen;
  const inner = { width: size.width - 2 * MARGIN, height: size.height - 2 * MARGIN };
  const [wholeAt, setWholeAt] = useState("");
  const repaint = useRepaint();

  // When words take some of the table's height, the pieces stay where they are on the screen.
  const frame = measured && `${screen.width} ${turned} ${measured.lengths}`;
  const middle = ((measured?.top ?? 0) + (measured?.height ?? 0) / 2) / magnified;
  const last = useRef<{ frame: string | null; middle: number; cameras: Camera[] } | null>(null);
  const lowered = (camera: Camera): Camera => {
    const by = (middle - (last.current?.middle ?? middle)) / camera.scale;
    return turned ? { ...camera, x: camera.x - by } : { ...camera, y: camera.y - by };
  };
  const [present, ...moving] =
    last.current?.frame === frame ? last.current.cameras.map(lowered) : [];

  const bar = live.connection.view.advice?.bar;
  const framed =
    layout.closeUp && state.mode !== "annotate" ? nearTheWorms(state.scene) : state.scene;
  const scene = withRoomFor(swinging.swing, withRoomForChances(bar, prompt.kind, framed));
  const running = prompt.kind === "arcade";
  const worms = running ? motion.frame().worms : scene.worms;
  const head = running || prompt.kind === "move" ? worms[prompt.colour ?? ""]?.[0] : undefined;
  const { landings } = motion;
  // A move that is in view ends before the camera leaves it.
  const watching =
    present && landings[0] && landings.every((at) => sees(visible(present, inner), at));
  const close = watching
    ? present
    : aim(scene, inner, present, head, {
        steerable: layout.thumb ? STEERABLE_BY_THUMB : USUAL.steerable,
        closest: state.lesson || layout.closeUp ? CLOSEST : USUAL.closest,
        ahead: running ? AHEAD_IN_A_RUN : USUAL.ahead,
      });
  const whole = wholeAt === stamps.turn;
  const target = whole ? fitted(joined(state.scene.everything, scene.action), inner) : close;

  const [between = target, was = target] = prefersStillness() ? [] : moving;
  const gliding = !(alike(was, target) && alike(between, target));
  const camera = gliding ? was : target;
  last.current = { frame, middle, cameras: [close, gliding ? between : target, camera] };

  const aimed = useRef(target);
  aimed.current = target;
  useLayoutEffect(() => {
    if (!gliding) return;
    return everyFrame((elapsed) => {
      const [kept, first, second] = last.current?.cameras ?? [];
      if (!last.current || !kept || !first || !second) return false;
      const share = 1 - Math.exp(-elapsed / LAG);
      const led = towards(first, aimed.current, share);
      last.current.cameras = [kept, led, towards(second, led, share)];
      repaint();
      return true;
    });
  }, [gliding]);

  return {
    ...{ screen, turned, gliding, whole, magnified },
    scale: camera.scale,
    view: visible(camera, size),
    /** Whether some of the race is out of sight, unless the whole table is asked for. */
    cropped: !holds(visible({ ...close, scale: 0.95 * close.scale }, size), state.scene.everything),
    toggleWhole: () => setWholeAt(whole ? "" : stamps.turn),
  };
}
