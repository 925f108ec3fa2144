import { describe, expect, test } from "vitest";
import { pulled } from "../src/input/useArranging";
import { degreesTowards, wayRound } from "../src/input/useSwing";
import { aim, holds, visible } from "../src/table/camera";
import { distance, swung, within } from "../src/table/geometry";
import { Motion } from "../src/table/motion";

const finish = [
  [32, 3],
  [32, -3],
];

describe("swinging", () => {
  test("holding A, a quarter turn swings B away, as in Python", () => {
    expect(swung(finish, "A", 90)).toEqual([finish[0], [38, 3]]);
    expect(degreesTowards(finish, "A", [50, 3])).toBe(90);
    expect(degreesTowards(finish, "B", [50, -3])).toBe(-90);
  });

  test("the right arrow sets either post off to the right", () => {
    expect(wayRound(finish, { hold: "A", degrees: 0 }, 0)).toBe(1);
    expect(wayRound(finish, { hold: "B", degrees: 0 }, 0)).toBe(-1);
  });

  test("runs are read modulo 360", () => {
    expect([-46, -47].map((degrees) => within([[314, 359]], degrees))).toEqual([true, false]);
  });
});

describe("the camera", () => {
  const scene = { everything: [-8, -6, 33, 6], action: [-8, -2, 8, 8] };

  test("shows everything where there is room", () => {
    const size = { width: 850, height: 280 };
    expect(holds(visible(aim(scene, size), size), [-8, -6, 33, 8])).toBe(true);
  });

  test("closes in on the action where there is not", () => {
    const size = { width: 480, height: 240 };
    const camera = aim(scene, size);
    expect(holds(visible(camera, size), scene.action)).toBe(true);
    expect(camera.scale).toBeGreaterThan(15);
  });

  test("keeps still while it can", () => {
    const size = { width: 850, height: 280 };
    const camera = aim(scene, size);
    expect(aim({ ...scene, action: [-7, -2, 9, 8] }, size, camera)).toBe(camera);
  });
});

test("a worm pulled by its head bends, and stays whole", () => {
  const worm = pulled(
    Array.from({ length: 7 }, (_, k) => [-k, 0]),
    [1, 3],
  );
  expect(worm[0]).toEqual([1, 3]);
  expect(worm[6][1]).toBeCloseTo(0, 1);
  for (let k = 1; k < 7; k++) expect(distance(worm[k - 1], worm[k])).toBeCloseTo(1, 9);
});

describe("motion", () => {
  const worm = (head) => Array.from({ length: 7 }, (_, k) => [head - k, 0]);
  const at = (node, from) => ({
    node,
    scene: { worms: { blue: worm(node) }, finish },
    trail: { origin: from, beats: [{ kind: "step", colour: "blue", worm: worm(node) }] },
  });

  test("carries the tail to the head, and ends on the scene", () => {
    const motion = new Motion(at(6, null));
    motion.show(at(7, 6), true);
    motion.advance(140);
    expect(motion.frame().worms.blue).toHaveLength(6);
    expect(motion.frame().lifted).toMatchObject({ from: [0, 0], to: [7, 0], share: 0.5 });
    motion.advance(140);
    expect(motion.frame()).toEqual({ worms: { blue: worm(7) }, finish });
  });

  test("shows a table being set up, though the node is the same", () => {
    const motion = new Motion(at(6, null));
    motion.show({ ...at(9, 6), node: 6 }, true);
    expect(motion.frame().worms.blue).toEqual(worm(9));
  });

  test("jumps when the trail starts from somewhere else", () => {
    const motion = new Motion(at(6, null));
    motion.show(at(7, 6), true);
    motion.show(at(20, 19), true);
    expect([motion.moving, motion.frame().worms.blue]).toEqual([false, worm(20)]);
  });
});
