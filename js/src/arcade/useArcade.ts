// The arcade's clock. The page asks for each tick when the last has been answered, so it never bursts.

import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { whenAttached } from "../browser/attached";
import { useRepaint } from "../components/useRepaint";
import { focusBoard } from "../input/focus";
import { isArrow, onTable } from "../input/keys";
import type { Speed } from "../protocol";
import type { Motion } from "../table/motion";
import type { Connection } from "../transport/connection";
import { HeadingQueue, TOGETHER } from "./headingQueue";

/** Milliseconds a tick. */
const TICKS: Record<Speed, number> = {
  step: 140,
  gentle: 1000 / 3,
  usual: 1000 / 6,
  fast: 1000 / 9,
};
const COUNT = 450;
/** An answer this late means that the kernel is busy, and the player is no longer ready. */
const LATE = 600;

export type Arcade = ReturnType<typeof useArcade>;

export function useArcade(
  connection: Connection,
  motion: Motion,
  root: RefObject<HTMLElement | null>,
  turned: boolean,
) {
  const live = useRef({
    headings: new HeadingQueue(),
    speed: connection.view.settings.speed,
    turned,
    count: 0,
    running: false,
    /** After a hit the clock waits for the player to steer, or one rock would take every life. */
    stunned: false,
    /** Counts starts and pauses, so that an answer from before one sets no timer. */
    generation: 0,
    timer: undefined as ReturnType<typeof setTimeout> | undefined,
    stopWaiting: () => {},
  }).current;
  live.turned = turned;
  const repaint = useRepaint();
  const open = () => connection.state.prompt.kind === "arcade" && !connection.notLive;
  const after = (wait: number, then: () => unknown) => {
    live.timer = setTimeout(then, wait);
  };

  function pause() {
    if (!live.running) return;
    clearTimeout(live.timer);
    Object.assign(live, {
      running: false,
      stunned: false,
      count: 0,
      generation: live.generation + 1,
    });
    live.headings.clear();
    repaint();
  }

  function start() {
    if (live.running || !open()) return;
    focusBoard(root.current);
    live.running = live.speed !== "step";
    if (live.running) countIn(3);
  }

  function countIn(count: number) {
    live.count = count;
    repaint();
    if (count) after(COUNT, () => countIn(count - 1));
    else {
      live.headings.changeMind();
      void tick();
    }
  }

  function waitForPage() {
    pause();
    live.stopWaiting();
    // Starting takes the keys, so it stays paused if something else has them by then.
    const restart = () => document.activeElement === document.body && start();
    live.stopWaiting = whenAttached(root.current, restart);
  }

  async function tick() {
    if (!root.current?.isConnected) return waitForPage();
    const [began, generation, lives] = [
      performance.now(),
      live.generation,
      connection.state.run?.lives,
    ];
    motion.glide = TICKS[live.speed];
    after(LATE, pause);
    const reply = await connection.send({ type: "tick", heading: live.headings.next() });
    if (generation !== live.generation) return;
    clearTimeout(live.timer);
    if (reply.stale || reply.error || reply.refusal || !open()) pause();
    else if (connection.state.run?.lives !== lives && !live.headings.pressed) stun();
    else after(TICKS[live.speed] - (performance.now() - began), tick);
  }

  function stun() {
    live.stunned = true;
    repaint();
  }

  function goOn() {
    if (!live.stunned) return start();
    live.stunned = false;
    void tick();
  }

  function press(pressed: string, repeat = false) {
    const key = onTable(pressed, live.turned);
    if (repeat && live.speed === "step") live.headings.release(key);
    live.headings.press(key, performance.now());
    if (live.speed === "step") step();
    else if (!repeat) goOn();
  }

  const release = (key: string) => live.headings.release(onTable(key, live.turned));

  function aim(heading: number) {
    live.headings.aim(heading);
    (live.speed === "step" ? step : goOn)();
  }

  function step() {
    motion.glide = TICKS.step;
    // It waits for the other key of a diagonal.
    setTimeout(
      () =>
        live.headings.pressed && connection.send({ type: "tick", heading: live.headings.next() }),
      TOGETHER,
    );
  }

  useEffect(() => {
    const element = root.current;
    const leave = ({ relatedTarget }: FocusEvent) =>
      element?.contains(relatedTarget as Node) || pause();
    const stop = new AbortController();
    element?.addEventListener("focusout", leave, stop);
    addEventListener("keyup", ({ key }) => release(key), { capture: true, signal: stop.signal });
    addEventListener("blur", pause, stop);
    return () => {
      stop.abort();
      live.stopWaiting();
      clearTimeout(live.timer);
      live.generation++;
    };
  }, []);

  return {
    running: live.running,
    stunned: live.stunned,
    count: live.count,
    speed: live.speed,
    start,
    pause,
    press,
    aim,
    release,
    setSpeed(speed: Speed) {
      pause();
      live.speed = speed;
      focusBoard(root.current);
      repaint();
    },
    /** Whether the key was the arcade's. */
    onKeyDown(event: KeyboardEvent) {
      const { key, target, repeat } = event;
      const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);
      const toggles = (key === " " || key === "Enter") && target === root.current;
      const typing = target instanceof Element && target.matches("textarea, input, select");
      if (!open() || !plain || typing || !(toggles || isArrow(key))) return false;
      event.preventDefault();
      event.stopPropagation();
      if (!toggles) press(key, repeat);
      else if (!repeat) (live.running ? pause : start)();
      return true;
    },
  };
}
