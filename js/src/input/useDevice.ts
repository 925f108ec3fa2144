// What the board was last played with, so that hints can speak of that.
import { useRef, useState } from "preact/hooks";
import type { HintByDevice } from "../protocol";
import { keepsFromNotebook } from "./keys";

export type Device = keyof HintByDevice;

export const hintFor = (device: Device, hint: string | HintByDevice) =>
  typeof hint === "string" ? hint : hint[device];

export function useDevice() {
  const [device, setDevice] = useState<Device>(() =>
    matchMedia("(pointer: coarse)").matches ? "touch" : "pointer",
  );
  const touched = useRef<Element | null>(null);
  const controlOf = ({ target }: Event) => (target as Element).closest("button");
  return {
    device,
    onPointerDown(event: PointerEvent) {
      touched.current = controlOf(event);
      setDevice(event.pointerType === "mouse" ? "pointer" : "touch");
    },
    onKeyDown(event: KeyboardEvent) {
      const typing = (event.target as Element).matches("textarea, input");
      if (keepsFromNotebook(event) && !typing) setDevice("keys");
    },
    /** A button that took another's place while the finger was down has not been pressed. */
    onClick(event: MouseEvent) {
      if (touched.current && !touched.current.isConnected && event.detail) event.stopPropagation();
      touched.current = null;
    },
  };
}
