import { type FunctionComponent, h } from "preact";
import { useMemo } from "preact/hooks";

/**
 * A component that is drawn again only when its plain data differs. Functions are not compared.
 * Python sends the whole scene at each click, and most of it has not moved.
 */
export const memoByValue =
  <Props extends object>(draw: FunctionComponent<Props>) =>
  (props: Props) =>
    useMemo(() => h(draw, props), [JSON.stringify(props)]);
