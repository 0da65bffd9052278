import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { sheetWording } from '../../lib/sheet/adopt.js';
import { list } from '../../lib/widgets.js';
import { roster, seatButton } from '../../ui/roster.js';
import { wayIn } from '../../ui/seated-people.js';

needTexts('landing', 'seats');

/**
 * The landing page's list of seats, each with the way to get it, and the house rules.
 * @param {import('../../protocol.js').TableView} table
 * @param {(seat: number) => unknown} sit
 * @param {boolean} [isTitled] whether its heading shows, or is only for a screen reader
 */
export function seatList(table, sit, isTitled = false) {
  const { way } = wayIn(table);
  const action = (/** @type {number} */ seat) =>
    way === 'free'
      ? !table.seats[seat] && seatButton(table, seat, 'sit', t('seat.sit'), () => sit(seat))
      : (way === 'bot' || way === 'person') && seatButton(table, seat, 'ask', t('landing.ask_this'), () => sit(seat));
  const rules = sheetWording.current?.differences(table) ?? [];
  return [
    h('h2', { class: !isTitled && 'visually-hidden' }, t('landing.who')),
    roster(table, action),
    rules.length > 0 && [h('h3', null, table.rules.name ?? t('rules.house')), list(rules, 'sentences')],
  ];
}
