import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { api } from '../../net/api.js';
import { followRecord } from '../../net/room/follow-record.js';
import { openWholeScreen, tellOfTable } from '../../ui/whole-screen.js';
import { createReplay } from './replay.js';

needTexts('result');

/**
 * Opens a finished game over the whole screen.
 * @param {{code: string, game: number, token?: string, seat?: number, number?: number}} wish
 *   `seat` is the viewer's side of the board, and `number` what the title calls the game
 */
export async function showReplay({ code, game, token, seat = 0, number = game }) {
  const record = await api(`tables/${code}/games/${game}`, { token });
  const root = h('div', { class: 'replay-root' });
  // An earlier game may have had fewer seats.
  const nearSeat = seat % record.size;
  let replay = createReplay(root, record, nearSeat);
  const screen = openWholeScreen(t('records.replay_of', { number }), root);
  screen.signal.addEventListener('abort', () => replay.destroy());
  /** @param {import('../../protocol.js').GameRecord} renamed */
  function showAgain(renamed) {
    replay.destroy();
    replay = createReplay(root, renamed, nearSeat);
  }
  return { ...screen, record, showAgain };
}

/**
 * Opens one of this table's games.
 * @param {import('../../net/room/room.js').Room} room
 * @param {number} game counted from 1
 */
export async function openReplay(room, game) {
  const { code, token, view } = room;
  const gamesAtFirst = view.table.games;
  const screen = await showReplay({ code, game, token, seat: view.you?.seats[0] });
  tellOfTable(screen, room, gamesAtFirst);
  followRecord(room, game, screen.signal, screen.showAgain, screen.record);
}
