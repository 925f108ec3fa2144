// All that a room's page runs. Its policy allows no script inside the HTML.
import { openRoomPage } from "./index";

openRoomPage(document.querySelector("main") as HTMLElement);
