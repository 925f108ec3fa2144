// VS Code keeps the view of a removed output alive, so being on the page has to be checked.

/** Call `then` once the element is in the page, which may be at once. Returns a stop. */
export function whenAttached(element: Element | null, then: () => unknown) {
  if (!element || element.isConnected) {
    then();
    return () => {};
  }
  // Coming back gives it a size. Unlike a timer, this costs nothing if it never does.
  const observer = new ResizeObserver(() => {
    if (!element.isConnected) return;
    observer.disconnect();
    then();
  });
  observer.observe(element);
  return () => observer.disconnect();
}

/** Call `then` after a wait in milliseconds, but not while the element is out of the page. */
export function afterWaitInPage(element: Element | null, wait: number, then: () => unknown) {
  let stop = () => clearTimeout(timer);
  const timer = setTimeout(() => {
    stop = whenAttached(element, then);
  }, wait);
  return () => stop();
}
