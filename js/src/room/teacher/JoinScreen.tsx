// What the class looks at while it joins: the QR code, the address, and the names as they come.

import { button, mainButton, textButton } from "../../components/buttons";
import { Mascot } from "../../components/Mascot";
import type { ClassesView, DoorView, StudentRow } from "../../protocol";
import { useSay } from "../../words";
import type { Ask } from "../useRoom";

interface Props {
  door: DoorView;
  students: StudentRow[];
  ask: Ask;
  classes: ClassesView;
  onStart?(): void;
}

export function JoinScreen({ door, students, classes, ask, onStart }: Props) {
  const say = useSay();
  const { qr, addresses } = door;
  const address = door.url.replace(/^http:\/\//, "");
  const cut = address.lastIndexOf("/") + 1;
  return (
    <div class="wu-joining">
      <div class="wu-way-in" data-locked={door.locked}>
        <svg
          viewBox={`0 0 ${qr.size} ${qr.size}`}
          role="img"
          aria-label={say("The QR code to join by")}
        >
          <rect width={qr.size} height={qr.size} rx="1" />
          <path d={qr.path} />
        </svg>
        <p class="wu-address">
          {address.slice(0, cut)}
          <b>{address.slice(cut)}</b>
        </p>
      </div>
      <div class="wu-arrivals">
        <h2>
          {door.locked ? say("The room is locked") : say("Scan the code, and type your name")}
        </h2>
        {students.length ? (
          <ul aria-label={say("Students")}>
            {students.map(({ number, name, here }) => (
              <li key={number} data-here={here}>
                {name}
              </li>
            ))}
          </ul>
        ) : (
          <div class="wu-nobody">
            <Mascot />
            <p>{say("Nobody has joined yet.")}</p>
            {button(say("Try it with pretend students"), () => ask({ type: "pretend", count: 8 }))}
          </div>
        )}
        {onStart && students.length > 0 && mainButton(say("Choose what to do"), onStart)}
      </div>
      <div class="wu-small-print">
        {door.help && <p role="status">{door.help}</p>}
        <p>
          {door.reach}{" "}
          {addresses.length > 1 && (
            <select
              class="wu-field"
              aria-label={say("Network")}
              value={door.address}
              onChange={({ currentTarget }) =>
                ask({ type: "listen", address: currentTarget.value })
              }
            >
              {addresses.map(([each, network]) => (
                <option value={each}>{`${each} (${network})`}</option>
              ))}
            </select>
          )}
        </p>
        {students.length > 0 &&
          !(classes.isRehearsal || classes.asking) &&
          textButton(say("New class"), () => ask({ type: "start-class" }))}
      </div>
    </div>
  );
}
