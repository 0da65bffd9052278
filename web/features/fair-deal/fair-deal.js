import { openDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { sha256 } from '../../lib/sha256.js';
import { load } from '../../lib/storage.js';
import { note } from '../../lib/widgets.js';
import { api } from '../../net/api.js';
import { liveDialog } from '../../ui/live-dialog.js';

/** @import { Room } from '../../net/room/room.js' */

needTexts('deal');

/**
 * @param {string} title
 * @param {string} hex
 */
const figure = (title, hex) => h('div', null, h('h3', null, title), h('code', null, hex));

/**
 * The seed's hash, and once it is known the seed, checked against the hash that this browser saw first.
 * @param {string} code
 * @param {number} game counted from 1
 * @param {{seed_hash: string, seed?: string, practice?: boolean, decks?: number, jokers?: number}} deal
 */
function explanation(code, game, { seed_hash, seed, practice, decks = 0, jokers = 0 }) {
  if (practice) return [h('p', null, t('deal.practice'))];
  const seen = load('seals', /** @type {Record<string, string>} */ ({}))[`${code}/${game}`];
  const seal = seen ?? seed_hash;
  const verdict = seed && (sha256(seed) !== seal ? 'broken' : seen ? 'kept' : 'unseen');
  return [
    h('p', null, t('deal.about')),
    h('p', null, t('deal.deck', { decks, jokers })),
    figure(t('deal.seal'), seal),
    seed ? [figure(t('deal.seed'), seed), h('p', { class: 'callout' }, t(`deal.${verdict}`))] : note(t('deal.later')),
    h('p', null, t('deal.proves')),
    h('p', { class: 'remark' }, t('deal.verify'), ' ', h('code', null, `pegs verify pegs-${code}-${game}.json`)),
  ];
}

/** For the game on the table. @param {Room} room */
export function openFairDeal(room) {
  liveDialog(
    room,
    t('menu.fair_deal'),
    ({ table, game }) =>
      game && explanation(table.code, table.games, { ...table, ...game, practice: table.kind === 'practice' }),
  );
}

/** For a finished game, from its record. @param {Room} room @param {number} game counted from 1 */
export async function openFairDealOf({ code, token }, game) {
  const record = await api(`tables/${code}/games/${game}`, { token });
  const copies = (/** @type {string} */ card) => record.deck.filter((/** @type {string} */ it) => it === card).length;
  const deal = { ...record, decks: copies('AS'), jokers: copies('JOKER') / copies('AS') };
  openDialog({ title: t('menu.fair_deal'), content: explanation(code, game, deal).flat() });
}
