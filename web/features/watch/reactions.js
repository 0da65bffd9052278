/** Spectators' reactions: the buttons that send them, and the latest ones as the top bar shows them. */
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { needStyles } from '../../lib/styles.js';
import { follow } from '../../net/room/follow.js';
import { areReactionsOn } from '../../net/room/muted.js';

/** @import { Reaction } from '../../protocol.js' */
/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'reactions.css');
needTexts('watch');

/** @type {Record<Reaction, string>} */
const EMOJI = { clap: '👏', wow: '😮', laugh: '😂', ouch: '😬', heart: '❤️' };
const SHOWN_MS = 4000;

/** @param {Room} room */
export function reactionButtons(room) {
  const button = (/** @type {Reaction} */ reaction) =>
    h(
      'button',
      {
        class: 'button',
        'aria-label': t(`reaction.${reaction}`),
        onclick: () => room.attempt({ type: 'react', reaction }),
      },
      EMOJI[reaction],
    );
  const reactions = /** @type {Reaction[]} */ (Object.keys(EMOJI));
  return h('div', { class: 'react', role: 'group', 'aria-label': t('reactions.send') }, reactions.map(button));
}

/**
 * Follows the reactions while they are switched on.
 * @param {Room} room
 * @param {() => void} onChange
 * @returns {() => HTMLElement | undefined} draws the latest
 */
export function followReactions(room, onChange) {
  /** @type {Map<Reaction, {count: number, timer: number}>} the most recent last */
  const shown = new Map();
  /** @type {AbortController | undefined} */
  let following;

  /** @param {{counts: {reaction: Reaction, count: number}[]}} message */
  function add({ counts }) {
    for (const { reaction, count } of counts) {
      const earlier = shown.get(reaction);
      clearTimeout(earlier?.timer);
      shown.delete(reaction);
      const timer = window.setTimeout(() => shown.delete(reaction) && onChange(), SHOWN_MS);
      shown.set(reaction, { count: count + (earlier?.count ?? 0), timer });
    }
    onChange();
  }

  room.watch(() => {
    if (areReactionsOn() === Boolean(following)) return;
    following?.abort();
    following = areReactionsOn() ? new AbortController() : undefined;
    if (following) follow(room, 'reactions', add, following.signal);
  });

  return () => {
    if (shown.size === 0 || !areReactionsOn()) return undefined;
    const latest = [...shown].reverse();
    const list = latest.map(([reaction, { count }]) => `${t(`reaction.${reaction}`)} ${count}`).join(', ');
    return h(
      'p',
      { class: 'bar-reactions', role: 'img', 'aria-label': t('reactions.latest', { list }) },
      latest.map(([reaction, { count }]) =>
        h('span', { 'data-reaction': reaction }, EMOJI[reaction], count > 1 && h('small', null, count)),
      ),
    );
  };
}
