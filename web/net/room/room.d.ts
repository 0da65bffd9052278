// What every feature at a table is given. `screens/table/table.js` makes it.
import type { Event, View } from '../../protocol.js';
import type { Person } from './people.js';

export type Watcher = (view: View, events: Event[]) => void;

/** How this tab came to the table. */
export interface Visit {
  code: string;
  token?: string;
  television: boolean;
  /** `/tv` chose this table, so those who watch are strangers to it. */
  featured?: boolean;
  /** The seat was taken from storage, and may be someone else's who used this device. */
  assumed?: boolean;
}

/** Features don't import each other, so a button in one opens another through these. Each loads on first use. */
export interface Openers {
  rules(): unknown;
  menu(): unknown;
  preferences(): unknown;
  settings(): unknown;
  seat(seat: number): unknown;
  addPlayer(): unknown;
  leave(person: Person): unknown;
  endGame(person: Person): unknown;
  /** Ends the game without the votes of the absent players in these seats. */
  endGameWithout(person: Person, seats: number[]): unknown;
  muteOrReport(): unknown;
  notifications(): unknown;
  /** For a finished game, counted from 1, or else for the one on the table. */
  fairDeal(game?: number): unknown;
  records(): unknown;
  review(game: number): unknown;
  replay(game: number): unknown;
  keepGroup(): unknown;
  partners(): unknown;
  /** Goes to a new table of this circle, which `person` hosts. */
  circleTable(circle: string, person: Person): unknown;
  /** Goes to another table among strangers. */
  strangersTable(name: string): unknown;
}

/** Its token, view and commands are those of the person who has the screen. */
export interface Room extends Visit, Pick<Person, 'view' | 'send' | 'attempt' | 'serverNow'> {
  /** Everyone at this device. */
  people: Person[];
  /** Their tokens, and those of people who are still connecting. */
  tokens: string[];
  /** Counts the times that the device may have gone to someone else. */
  handovers: number;
  /** Says that the device may have gone to someone else, which covers the cards. */
  handOver(): void;
  online: boolean;
  /** Aborts when the visitor goes elsewhere. */
  signal: AbortSignal;
  /** Calls `watcher` now and on every change. */
  watch(watcher: Watcher, until?: AbortSignal): void;
  /** Calls the watchers, after a change that is this device's alone. */
  refresh(): void;
  addPerson(token: string): void;
  /** Takes a person off this device. They keep their seat. */
  removePerson(token?: string): void;
  open: Openers;
  /** A circle may offer other buttons after a game than the usual ones. */
  afterGame?: (usual: HTMLElement[]) => HTMLElement[];
}
