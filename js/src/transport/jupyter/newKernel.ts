// Notices a restart that was asked for elsewhere, which Jupyter tells only to the tab that asked.
import type { Kernel } from "./anywidgetTransport";

/**
 * Call `onLost` if the kernel no longer has the widget whose comm this is. Returns a stop.
 *
 * A kernel's process signs its messages with a session id of its own. So does Jupyter's server,
 * so a new id is only the reason to ask.
 */
export function watchForNewKernel(kernel: Kernel, comm: string, onLost: () => void) {
  const heard = new Set<string>();
  async function ask() {
    const { comms } = (await kernel.requestCommInfo({ target_name: "jupyter.widget" })).content;
    if (comms && !(comm in comms)) onLost();
  }
  function listen(_: unknown, { header: { session } }: { header: { session: string } }) {
    if (heard.has(session)) return;
    heard.add(session);
    // If the question is lost with the connection, the next message asks it again.
    ask().catch(() => heard.delete(session));
  }
  kernel.iopubMessage.connect(listen);
  return () => void kernel.iopubMessage.disconnect(listen);
}
