/** Chat lines on their way to the server. They are saved until it answers, so that a reload loses none. */

import { showError } from '../../lib/errors.js';
import { randomKey } from '../../lib/random.js';
import { load, save } from '../../lib/storage.js';

/** @import { Person } from '../../net/room/people.js' */

/** @typedef {{code: string, member?: number, key: string, text: string}} UnsentLine */

const MOST_SAVED = 50;
/** A line that is answered sooner is never shown as waiting. */
const SLOW_MS = 1000;
const RETRY_MS = 3000;

const savedLines = () =>
  load('unsent', /** @type {UnsentLine[]} */ ([])).filter(
    (line) => typeof line?.text === 'string' && typeof line.key === 'string',
  );

/** @param {import('../../net/room/room.js').Room} room */
export function unsentChat(room) {
  /** @type {Set<UnsentLine>} */
  const waiting = new Set();
  let refusedText = '';

  /** @param {UnsentLine} line */
  function showAsWaiting(line) {
    waiting.add(line);
    if (!room.signal.aborted) room.refresh();
  }

  /**
   * @param {Person} person
   * @param {UnsentLine} line
   */
  async function deliver(person, line) {
    const timer = setTimeout(() => showAsWaiting(line), room.online ? SLOW_MS : 0);
    const error = await person.send({ type: 'chat', text: line.text, key: line.key }).then(
      () => undefined,
      (refusal) => refusal,
    );
    clearTimeout(timer);
    // Lines that waited arrive all at once, through no fault of their writer.
    if (error?.reason === 'too_much_chat' && waiting.has(line))
      return void setTimeout(() => deliver(person, line), RETRY_MS);
    waiting.delete(line);
    save(
      'unsent',
      savedLines().filter(({ key }) => key !== line.key),
    );
    if (error) {
      refusedText = line.text;
      showError(error);
    }
    room.refresh();
  }

  for (const line of savedLines().filter(({ code }) => code === room.code)) {
    const writer = room.people.find(({ view }) => view.you && view.you.member === line.member);
    if (!writer) continue;
    waiting.add(line);
    deliver(writer, line);
  }

  return {
    waiting: () => [...waiting].map(({ text }) => text),

    /**
     * @param {Person} person
     * @param {string} text
     */
    say(person, text) {
      const line = { code: room.code, member: person.view.you?.member, key: randomKey(), text };
      save('unsent', [...savedLines(), line].slice(-MOST_SAVED));
      deliver(person, line);
    },

    /** The last line that the server refused, once, so that its writer can mend it. */
    takeRefused() {
      const text = refusedText;
      refusedText = '';
      return text;
    },
  };
}
