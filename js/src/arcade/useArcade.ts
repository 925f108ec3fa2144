// The arcade's clock. The page asks for each tick when the last has been answered, so it never bursts.
import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { whenAttached } from "../browser/attached";
import { focusBoard } from "../input/focus";
import { isArrow } from "../input/keys";
import type { Speed } from "../protocol";
import type { Motion } from "../table/motion";
import type { Connection } from "../transport/connection";
import { Helm, TOGETHER } from "./helm";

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
) {
  const live = useRef({
    helm: new Helm(),
    speed: connection.view.settings.speed,
    count: 0,
    running: false,
    /** Counts starts and pauses, so that an answer from before one sets no timer. */
    spell: 0,
    timer: undefined as ReturnType<typeof setTimeout> | undefined,
    stopWaiting: () => {},
  }).current;
  const [, repaint] = useState({});
  const open = () => connection.state.prompt.kind === "arcade" && !connection.notLive;
  const after = (wait: number, then: () => unknown) => {
    live.timer = setTimeout(then, wait);
  };

  function pause() {
    if (!live.running) return;
    clearTimeout(live.timer);
    Object.assign(live, { running: false, count: 0, spell: live.spell + 1 });
    live.helm.clear();
    repaint({});
  }

  function start() {
    if (live.running || !open()) return;
    focusBoard(root.current);
    live.running = live.speed !== "step";
    if (live.running) countIn(3);
  }

  function countIn(count: number) {
    live.count = count;
    repaint({});
    if (count) after(COUNT, () => countIn(count - 1));
    else void tick();
  }

  function waitForPage() {
    pause();
    live.stopWaiting();
    // Starting takes the keys, so it stays paused if something else has them by then.
    const goOn = () => document.activeElement === document.body && start();
    live.stopWaiting = whenAttached(root.current, goOn);
  }

  async function tick() {
    if (!root.current?.isConnected) return waitForPage();
    const [began, spell] = [performance.now(), live.spell];
    motion.glide = TICKS[live.speed];
    after(LATE, pause);
    const reply = await connection.send({ type: "tick", heading: live.helm.next() });
    if (spell !== live.spell) return;
    clearTimeout(live.timer);
    if (reply.stale || reply.error || reply.refusal || !open()) pause();
    else after(TICKS[live.speed] - (performance.now() - began), tick);
  }

  function press(key: string, repeat = false) {
    if (repeat && live.speed === "step") live.helm.release(key);
    live.helm.press(key, performance.now());
    if (live.speed !== "step") return repeat || start();
    motion.glide = TICKS.step;
    // It waits for the other key of a diagonal.
    setTimeout(
      () => live.helm.pressed && connection.send({ type: "tick", heading: live.helm.next() }),
      TOGETHER,
    );
  }

  useEffect(() => {
    const element = root.current;
    const leave = ({ relatedTarget }: FocusEvent) =>
      element?.contains(relatedTarget as Node) || pause();
    const release = ({ key }: KeyboardEvent) => live.helm.release(key);
    const stop = new AbortController();
    element?.addEventListener("focusout", leave, stop);
    addEventListener("keyup", release, { capture: true, signal: stop.signal });
    addEventListener("blur", pause, stop);
    return () => {
      stop.abort();
      live.stopWaiting();
      clearTimeout(live.timer);
      live.spell++;
    };
  }, []);

  return {
    running: live.running,
    count: live.count,
    speed: live.speed,
    start,
    pause,
    press,
    release: (key: string) => live.helm.release(key),
    setSpeed(speed: Speed) {
      pause();
      live.speed = speed;
      focusBoard(root.current);
      repaint({});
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
