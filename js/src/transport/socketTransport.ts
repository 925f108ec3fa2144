// The transport for a room's own page.
// Its WebSocket comes back after a locked screen or an outage.
import type { RoomIntent } from "../protocol";
import { PhrasedError, phrase } from "../words";
import { type RoomFrame, RoomTransport } from "./roomTransport";
import type { Listener } from "./transport";

type Greeting = { code: string; token: string; languages: string[] } | { secret: string };

/** Milliseconds. The room sends something every five seconds. */
const [SILENCE, FIRST_RETRY, LAST_RETRY] = [12_000, 300, 3000];

export class SocketTransport extends RoomTransport {
  private socket: WebSocket | undefined;

  /** The greeting is asked for at each connection, since a student may change language. */
  constructor(private readonly greeting: () => Greeting) {
    super();
  }

  open(listener: Listener) {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let retry = FIRST_RETRY;
    const after = (wait: number, then: () => void) => {
      clearTimeout(timer);
      timer = setTimeout(then, wait);
    };
    const hangUp = () => {
      clearTimeout(timer);
      if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
      this.socket = undefined;
    };
    const lost = () => {
      hangUp();
      listener.onStatus("unreachable");
      // Spread out, so that a whole class does not come back in the same instant.
      after(retry * (0.5 + Math.random()), connect);
      retry = Math.min(2 * retry, LAST_RETRY);
    };
    const connect = () => {
      const url = new URL("ws", location.href);
      url.protocol = url.protocol.replace("http", "ws");
      const socket = new WebSocket(url);
      this.socket = socket;
      socket.onopen = () => socket.send(JSON.stringify(this.greeting()));
      socket.onclose = lost;
      socket.onmessage = ({ data }) => {
        const frame: RoomFrame = JSON.parse(data);
        retry = FIRST_RETRY;
        after(SILENCE, lost);
        const kind = frame.refused?.kind;
        if (kind === "wrong" || kind === "replaced") stop();
        listener.onStatus("well");
        this.receive(frame, listener);
      };
      after(SILENCE / 2, lost);
    };
    // A socket that has slept may look open, and be dead.
    const wake = () => {
      if (document.hidden || this.socket?.readyState === WebSocket.CONNECTING) return;
      hangUp();
      listener.onStatus("unreachable");
      connect();
    };
    const listening = new AbortController();
    const { signal } = listening;
    const stop = () => {
      listening.abort();
      hangUp();
    };
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("pageshow", (event) => event.persisted && wake(), { signal });
    addEventListener("online", wake, { signal });
    addEventListener("offline", lost, { signal });
    connect();
    return stop;
  }

  send(id: string, intent: RoomIntent) {
    this.socket?.send(JSON.stringify({ id, intent }));
  }

  async loadBokeh(bundle: string) {
    const response = await fetch(`${bundle}.js`);
    if (!response.ok)
      throw new PhrasedError(phrase("The plot could not load: the room did not send it."));
    return response.blob();
  }
}
