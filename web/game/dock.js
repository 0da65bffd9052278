/** The player's end of the table: their hand, what lies in its place at times, and the buttons under it. */
import { h, redraw } from '../lib/dom.js';
import { needTexts, t } from '../lib/i18n.js';
import { icon } from '../lib/widgets.js';
import { cutPanel } from './cut.js';
import { drawColours, drawHand } from './turn/hand.js';
import { isMyTurn } from './turn/turn.js';

/** @import { Playing } from './types.js' */
/** @import { TurnState } from './turn/turn.js' */

needTexts('game');
/** @typedef {Record<'log' | 'zoom' | 'hint' | 'back' | 'confirm' | 'recap', () => void>} Handlers */

const ICONS = {
  log: 'M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1',
  zoom: 'M10 3a7 7 0 1 0 .1 0M15 15l6 6M7 10h6M10 7v6',
  hint: 'M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z',
  back: 'M9 4 4 9l5 5M4 9h10a6 6 0 0 1 0 12h-4',
};

/** @param {TurnState} turn @param {HTMLElement} tray @param {Handlers} on */
export function createDock(turn, tray, on) {
  /** @param {keyof typeof ICONS} name */
  const tool = (name) =>
    h('button', { class: `button quiet tool ${name}`, onclick: on[name] }, icon(ICONS[name]), t(`table.${name}`));
  const [log, zoom, hint, back] = [tool('log'), tool('zoom'), tool('hint'), tool('back')];
  const confirm = h('button', { class: 'button primary confirm', 'aria-describedby': 'prompt', onclick: on.confirm });
  const recap = h('button', { class: 'button recap', onclick: on.recap });
  const hand = h('div', { class: 'hand', role: 'group', 'aria-label': t('table.hand') });
  const coverBox = h('div', { class: 'hand-cover' });
  const colours = h('div', { class: 'hand-colours' });
  const cut = h('div', { class: 'hand-cut' });
  const hands = h('div', { class: 'hands' }, colours, hand, tray, coverBox, cut);
  const controls = h('div', { class: 'controls' }, log, zoom, hint, back, confirm, recap);

  return {
    hands,
    controls,

    /** @param {Node | undefined} cover */
    setCover(cover) {
      if (cover !== (coverBox.firstChild ?? undefined)) coverBox.replaceChildren(...(cover ? [cover] : []));
    },

    /** @param {Playing} view @param {{zoomed: boolean, canRecap: boolean, recapping: boolean}} now */
    show(view, { zoomed, canRecap, recapping }) {
      const { index, sending } = turn.state();
      const { action } = turn.choice();
      const playing = isMyTurn(view) && view.game.phase === 'play';
      const choosing = playing && index !== undefined;
      const cutting = isMyTurn(view) && view.game.phase === 'cut' && !sending;
      if (cutting !== cut.hasChildNodes())
        redraw(cut, cutting && cutPanel(view.game, (at) => turn.act({ kind: 'cut', at })));
      hands.classList.toggle('with-tray', !tray.hidden);
      hands.classList.toggle('with-rows', tray.classList.contains('many'));
      redraw(hand, drawHand(view, turn));
      redraw(colours, drawColours(view));
      hands.hidden = !view.you;
      zoom.setAttribute('aria-pressed', String(zoomed));
      hint.hidden = !view.you || !view.table.hints;
      hint.disabled = !playing || Boolean(sending);
      back.hidden = confirm.hidden = !choosing;
      back.disabled = Boolean(sending);
      confirm.disabled = !action || Boolean(sending);
      redraw(confirm, t(action?.kind === 'discard' ? 'table.discard' : 'table.play'));
      recap.hidden = choosing;
      recap.disabled = !canRecap;
      recap.classList.toggle('running', recapping);
      redraw(recap, t(recapping ? 'table.recap_stop' : 'table.recap'));
    },
  };
}
