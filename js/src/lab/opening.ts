// What `wormup lab` adds to JupyterLab: if it opens on the tutorial, that starts by itself,
// and a board that Shift+Enter has made is scrolled to.
// It needs nothing of JupyterLab's own modules, so it is loaded as a prebuilt extension would be.

/** No other code is ever run unasked, so a notebook from a stranger cannot use this. */
const TUTORIAL = 'import wormup_widget as wu\n\nwu.tutorial("my-progress.json", short=True)';
const FIRST_NOTEBOOK = "01-learn-to-play.ipynb";

interface Cell {
  node: HTMLElement;
  model: { type: string; sharedModel: { getSource(): string } };
}

interface Lab {
  restored: Promise<void>;
  commands: {
    execute(command: string): Promise<unknown>;
    commandExecuted: { connect(slot: (sender: unknown, command: { id: string }) => void): void };
  };
  shell: {
    collapseLeft(): void;
    currentChanged: { connect(slot: () => void): void; disconnect(slot: () => void): void };
    currentWidget: {
      context?: { path: string; ready: Promise<void> };
      sessionContext: { ready: Promise<void> };
      content: { widgets: Cell[]; activeCellIndex: number };
    } | null;
  };
}

async function start({ shell, commands, restored }: Lab) {
  if (!decodeURI(location.pathname).endsWith(`/${FIRST_NOTEBOOK}`)) return;
  await restored;
  const notebook = await new Promise<NonNullable<typeof shell.currentWidget>>((opened) => {
    function look() {
      if (shell.currentWidget?.context?.path !== FIRST_NOTEBOOK) return;
      shell.currentChanged.disconnect(look);
      opened(shell.currentWidget);
    }
    shell.currentChanged.connect(look);
    look();
  });
  shell.collapseLeft();
  await Promise.all([notebook.context?.ready, notebook.sessionContext.ready]);
  const cells = notebook.content.widgets;
  const cell = cells.find(({ model }) => model.type === "code");
  if (shell.currentWidget !== notebook || cell?.model.sharedModel.getSource() !== TUTORIAL) return;
  notebook.content.activeCellIndex = cells.indexOf(cell);
  showWhole(cell.node, (board) => board.focus({ preventScroll: true }));
  await commands.execute("notebook:run-cell");
}

/** JupyterLab goes on to the next cell, which leaves only the foot of a board in view. */
function followRuns({ shell, commands }: Lab) {
  commands.commandExecuted.connect((_, { id }) => {
    if (id !== "notebook:run-cell-and-select-next") return;
    const cells = shell.currentWidget?.content;
    const ran = cells?.widgets[cells.activeCellIndex - 1];
    if (ran) showWhole(ran.node);
  });
}

/** Keeps a cell's new board in view as it fits itself to the window, until a person does anything. */
function showWhole(cell: HTMLElement, onArrival?: (board: HTMLElement) => void) {
  const earlier = cell.querySelector(".wormup");
  const sizes = new ResizeObserver(([board]) => board?.target.scrollIntoView({ block: "nearest" }));
  const arrivals = new MutationObserver(() => {
    const board = cell.querySelector<HTMLElement>(".wormup");
    if (!board || board === earlier) return;
    arrivals.disconnect();
    sizes.observe(board);
    onArrival?.(board);
  });
  arrivals.observe(cell, { childList: true, subtree: true });
  const listening = new AbortController();
  function stop() {
    for (const each of [arrivals, sizes]) each.disconnect();
    listening.abort();
  }
  for (const use of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(use, stop, { capture: true, signal: listening.signal });
  }
}

const plugin = {
  id: "wormup-opening:start",
  autoStart: true,
  activate(lab: Lab) {
    followRuns(lab);
    void start(lab);
  },
};
const page = globalThis as { _JUPYTERLAB?: Record<string, object> };
page._JUPYTERLAB ??= {};
page._JUPYTERLAB["wormup-opening"] = {
  init() {},
  get: async () => () => ({ __esModule: true, default: plugin }),
};

export {};
