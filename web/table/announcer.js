/** Tells a screen reader what happens at the table. */
import { h } from '../lib/dom.js';

const LINES_KEPT = 12;

export function createAnnouncer() {
  const element = h('div', { class: 'visually-hidden spoken', role: 'log' });
  return {
    element,

    /** @param {string} text */
    say(text) {
      if (!text || text === element.lastChild?.textContent) return;
      element.append(h('p', null, text));
      if (element.children.length > LINES_KEPT) element.firstChild?.remove();
    },
  };
}
