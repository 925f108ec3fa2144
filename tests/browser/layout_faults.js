// Lists what is clipped, overlapping, overflowing or doubled on a board.
// It knows little of our own layout. One that is to be `whole` must need no scrolling either.
window.layoutFaults ??= async ({ longer, thumb, whole }) => {
  const CONTROLS = "button, select, textarea, input:not([type=checkbox])";
  const SLACK = 1.5;
  const root = ["dialog[open]", ".wu-frame > .wormup", ".wormup"]
    .map((selector) => document.querySelector(selector))
    .find(Boolean);
  const frame = () => new Promise(requestAnimationFrame);
  const seen = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".wu-spoken");

  function texts() {
    const [walker, found] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) found.push(walker.currentNode);
    return found.filter((node) => node.data.trim() && !node.parentElement.closest("textarea"));
  }

  // A translation has more words, and its short labels have longer ones.
  function lengthened(text) {
    const words = text.trimEnd();
    const more = Math.ceil(words.trim().length / 3);
    const filler = more < 5 ? "endes" : " so wie es nun auch".repeat(more);
    return words + filler.slice(0, more) + text.slice(words.length);
  }

  window.usualWords ??= new WeakMap();
  for (const node of texts()) {
    const known = usualWords.get(node);
    const usual = known && [known, lengthened(known)].includes(node.data) ? known : node.data;
    usualWords.set(node, usual);
    // Names and the table's labels are laid out from their length, so the modes have long ones.
    const exempt = node.parentElement.closest("svg, math, code, .wu-name > span");
    const translated = /\p{L}{2}/u.test(usual) && !exempt;
    node.data = longer && translated ? lengthened(usual) : usual;
  }
  // An observer measures, the board is laid out, and then the table and the plots are measured.
  for (let [was, calm] = ["", 0]; calm < 2; await frame()) {
    const now = root.offsetHeight + root.innerHTML;
    [was, calm] = [now, now === was ? calm + 1 : 0];
  }

  const faults = new Set();
  const name = (node) => JSON.stringify((node.ariaLabel || node.textContent).trim().slice(0, 30));
  const blame = (node, what) => faults.add(`${name(node)} ${what}`);
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const solid = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  const wider = (box, room) => box.left < room.left - SLACK || box.right > room.right + SLACK;
  const taller = (box, room) => box.top < room.top - SLACK || box.bottom > room.bottom + SLACK;

  const range = new Range();
  function rowsOf(node, from = 0, to = node.length) {
    range.setStart(node, from);
    range.setEnd(node, to);
    // A font's box has room above and below its letters.
    return [...range.getClientRects()]
      .map(({ left, right, top, bottom, height }) => {
        return { left, right, top: top + 0.2 * height, bottom: bottom - 0.2 * height };
      })
      .filter(solid);
  }

  /** The boxes that clip what is in an element, from the inside out. */
  const clipping = new Map([[root.parentElement, []]]);
  function clips(at) {
    if (!clipping.has(at)) {
      const { overflowY, contain } = getComputedStyle(at);
      const cuts = overflowY !== "visible" || /paint|strict/.test(contain) || at.matches(CONTROLS);
      const scrolls = overflowY === "auto";
      const own = cuts ? [{ at, room: at.getBoundingClientRect(), scrolls }] : [];
      clipping.set(at, [...own, ...clips(at.parentElement)]);
    }
    return clipping.get(at);
  }

  /** The part of a box that is in sight. What a reader can scroll down to is no fault. */
  function inSight(node, box) {
    for (const { at, room, scrolls } of clips(node.parentElement)) {
      if (wider(box, room) || (!scrolls && taller(box, room))) {
        blame(node, `overflows .${at.classList[0] ?? at.localName}`);
      }
      if (scrolls && at.scrollHeight > at.clientHeight && at.clientHeight < 60) {
        blame(node, "has no room to be read");
      }
      box = shared(box, room);
      if (!solid(box)) break;
    }
    return box;
  }

  const items = [];
  for (const node of texts()) {
    if (!seen(node.parentElement) || node.parentElement.closest("select, svg, math")) continue;
    const rows = rowsOf(node);
    items.push(...rows.map((box) => ({ node, box: inSight(node, box) })));
    if (longer || rows.length < 2) continue;
    // A longer word may have to be broken, in a seat that is a fifth of a phone.
    for (const { 0: word, index } of node.data.matchAll(/(?<!\p{L})\p{L}{2,12}(?!\p{L})/gu)) {
      if (rowsOf(node, index, index + word.length).length > 1) blame(node, `breaks "${word}"`);
    }
  }
  for (const node of [...root.querySelectorAll(CONTROLS)].filter(seen)) {
    const box = node.getBoundingClientRect();
    if (thumb && Math.min(box.width, box.height) < 43.5) blame(node, "is small for a thumb");
    const scrolled = node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > box.height + 3;
    if (node.matches(".wu-seat textarea, .wu-seat input") && scrolled) blame(node, "is cut off");
    // An unseen control lies over what stands for it.
    const unseen = getComputedStyle(node).opacity === "0" || node.matches(".wu-rebid");
    if (!unseen) items.push({ node, box: inSight(node, box) });
  }

  // Buttons with one name do one thing, unless each is for its own row of a list or part of a form.
  const namesIn = new Map();
  for (const node of [...root.querySelectorAll("button")].filter(seen)) {
    const group = node.closest("li, fieldset, .wu-outline > div") ?? root;
    const [names, called] = [namesIn.get(group) ?? new Set(), node.ariaLabel || node.textContent];
    if (names.has(called)) blame(node, "stands twice");
    namesIn.set(group, names.add(called));
  }

  const table = [...root.querySelectorAll(".wu-table")].find(seen);
  const plots = [...root.querySelectorAll(".wu-plot")].filter(seen);
  for (const node of table ? [table, ...plots] : plots) {
    items.push({ node, box: inSight(node, node.getBoundingClientRect()) });
  }
  const shown = items.filter(({ box }) => solid(box));
  for (const [k, a] of shown.entries()) {
    for (const b of shown.slice(0, k)) {
      if (!solid(shared(a.box, b.box)) || a.node.contains(b.node) || b.node.contains(a.node))
        continue;
      blame(a.node, `overlaps ${name(b.node)}`);
    }
  }
  for (const label of table?.querySelectorAll("text:not(.wu-ruler *, .wu-post *)") ?? []) {
    const [box, room] = [label.getBoundingClientRect(), table.getBoundingClientRect()];
    const astride = solid(shared(box, room)) && (wider(box, room) || taller(box, room));
    if (astride && label.textContent.length > 2) blame(label, "is cut by the table's edge");
  }
  for (const { clientWidth, clientHeight } of plots) {
    if (clientWidth < 260 || clientHeight < 135) faults.add("A plot is too small to read");
  }
  for (const box of root.querySelectorAll(".wu-scroller")) {
    if (box.scrollWidth > box.clientWidth + 1) faults.add("A list scrolls sideways");
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.add("The page scrolls sideways");
  const controls = [...root.querySelectorAll(".wu-controls")].find(seen);
  if (table && controls) {
    const [felt, buttons] = [table, controls].map((each) => each.getBoundingClientRect());
    // A long list of answers need only begin in view. It stretches a table that is beside it.
    const from = buttons.top < felt.bottom ? felt.top + felt.height / 4 : felt.top;
    const span = Math.min(buttons.bottom, buttons.top + 100) - from;
    if (span > innerHeight) faults.add("The table and its controls are never seen together");
  }
  const faces = [...root.querySelectorAll(".wu-face")].map((face) => face.offsetTop);
  if (new Set(faces).size > 1) faults.add("The die's faces are not in one row");
  if (whole) {
    const screen = root.closest(".jp-WindowedPanel-outer") ?? document.documentElement;
    const room = screen.matches("html")
      ? { left: 0, top: 0, right: innerWidth, bottom: innerHeight }
      : screen.getBoundingClientRect();
    const scrolled = (node) => clips(node.parentElement).some(({ scrolls }) => scrolls);
    for (const node of [table, ...root.querySelectorAll(CONTROLS)].filter((n) => n && seen(n))) {
      const box = node.getBoundingClientRect();
      if (!scrolled(node) && (wider(box, room) || taller(box, room))) blame(node, "is off the screen");
    }
    const frame = root.closest(".wu-frame");
    if (frame && frame.scrollHeight > frame.clientHeight + 1) faults.add("The screen scrolls");
  }
  return items.length ? [...faults] : ["Nothing was looked at"];
};
