import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { sha256 } from '../lib/sha256.js';
import { load } from '../lib/storage.js';
import { note } from '../lib/widgets.js';
import { liveDialog } from './live-dialog.js';

/**
 * @param {string} title
 * @param {string} hex
 */
const figure = (title, hex) => h('div', null, h('h3', null, title), h('code', null, hex));

/**
 * Shows the seed's hash, and afterwards the seed, checked against the hash that this browser saw first.
 * @param {import('./room.js').Room} room
 */
export function openFairDeal(room) {
  liveDialog(room, t('menu.fair_deal'), ({ table, game }) => {
    if (!game) return undefined;
    const seen = load('seals', /** @type {Record<string, string>} */ ({}))[`${table.code}/${table.games}`];
    const seal = seen ?? game.seed_hash;
    const verdict = (/** @type {string} */ seed) => (sha256(seed) !== seal ? 'broken' : seen ? 'kept' : 'unseen');
    return [
      h('p', null, t('deal.about')),
      figure(t('deal.seal'), seal),
      game.seed
        ? [figure(t('deal.seed'), game.seed), h('p', { class: 'callout' }, t(`deal.${verdict(game.seed)}`))]
        : note(t('deal.later')),
      h('p', null, t('deal.proves')),
      h(
        'p',
        { class: 'remark' },
        t('deal.verify'),
        ' ',
        h('code', null, `pegs verify pegs-${table.code}-${table.games}.json`),
      ),
    ];
  });
}
