/** Keeps a record that is on show from going on naming someone whom the operator has removed. */

import { lostNames } from '../../lib/lost-names.js';
import { askUntilAnswered } from '../../lib/poll.js';
import { api } from '../api.js';

/** @import { GameRecord } from '../../protocol.js' */
/** @import { Room } from './room.js' */

const FIRST_RETRY_MS = 1000;

/** @param {GameRecord} record */
const namesIn = ({ seats, players }) => [...seats, ...players].map(({ name }) => name);

/**
 * Asks until the record comes.
 * @param {Room} room
 * @param {number} game counted from 1
 * @param {AbortSignal} signal
 * @returns {Promise<GameRecord | undefined>}
 */
function fetchRecord(room, game, signal) {
  let failures = 0;
  const ask = () => api(`tables/${room.code}/games/${game}`, { token: room.token }).catch(() => undefined);
  return askUntilAnswered(ask, () => FIRST_RETRY_MS * 2 ** failures++, signal);
}

/**
 * Gives `show` a finished game's record, and gives it again whenever the names in it have changed.
 * @param {Room} room
 * @param {number} game counted from 1
 * @param {AbortSignal} signal
 * @param {(record: GameRecord, isRenamed: boolean) => void} show
 * @param {GameRecord} [shown] the record, if it is on show already
 */
export function followRecord(room, game, signal, show, shown) {
  async function refresh() {
    const record = await fetchRecord(room, game, signal);
    if (!record || signal.aborted || (shown && String(namesIn(shown)) === String(namesIn(record)))) return;
    const isRenamed = shown !== undefined;
    show((shown = record), isRenamed);
  }
  // One after another, so that an older answer can't overtake a newer.
  let refreshing = shown ? Promise.resolve() : refresh();
  const lost = lostNames();
  room.watch((view) => {
    if (lost(view).some((name) => !shown || namesIn(shown).includes(name))) refreshing = refreshing.then(refresh);
  }, signal);
}
