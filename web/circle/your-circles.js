/** The front page's list of the circles that this browser belongs to. */

import { h, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { navigate } from '../lib/navigation.js';
import { button, nameText, panel } from '../lib/widgets.js';
import { savedMemberships } from '../net/seats.js';
import { loadCircleParts } from './load.js';
import { lookUpCircle } from './memberships.js';
import { list, nameList } from './parts.js';

const circleCodes = () => [...new Set(savedMemberships().flatMap(({ code, missing }) => (missing ? [] : code)))];

/** @param {string} code */
function entry(code) {
  const held = savedMemberships(code);
  const names = [...new Set(held.map(({ name }) => name).filter(Boolean))];
  const title = held.find((each) => each.title)?.title ?? t('bar.circle');
  const words = h('span', null, h('b', null, nameText(title)), h('small', null, nameList(names)));
  return button(code, [words, h('em', null, t('circle.open'))], () => navigate(`/c/${code}`), 'entry');
}

/** It shows what was saved at once, and then what the server says. */
export async function yourCircles() {
  await loadCircleParts();
  const entries = h('div', { class: 'your-circles' });
  const element = panel(t('circle.yours'), entries);
  function draw() {
    element.hidden = circleCodes().length === 0;
    redraw(entries, list(circleCodes().map(entry), 'entries'));
  }
  draw();
  Promise.allSettled(circleCodes().map(lookUpCircle)).then(draw);
  return element;
}
