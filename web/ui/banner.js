/** What banners are made of. */

import { h } from '../lib/dom.js';
import { button, nameText, row, withNames } from '../lib/widgets.js';
import { isShared, nameOf } from '../net/room/roles.js';

/** @import { Child, Leaf } from '../lib/dom.js' */
/** @import { Person } from '../net/room/people.js' */

/**
 * @param {Leaf | Leaf[]} text
 * @param {...Child} buttons
 */
export const banner = (text, ...buttons) => h('div', { class: 'banner' }, h('p', null, text), row(...buttons));

/**
 * A banner that needs no answer from this device, and so comes after those that do.
 * @type {typeof banner}
 */
export function passiveBanner(text, ...buttons) {
  const element = banner(text, ...buttons);
  element.classList.add('passive');
  return element;
}

/**
 * Its key spells out who sends what, so that a redraw never keeps it for another command.
 * @param {Person} person
 * @param {Child} label
 * @param {import('../protocol.js').Command} command
 * @param {string} [look]
 */
export const commandButton = (person, label, command, look) =>
  button([person.view.you?.member, ...Object.values(command)].join('-'), label, () => person.attempt(command), look);

/**
 * A sentence with a request's check word, which stands out.
 * @param {string} key of a text with a `{word}`
 * @param {string} word
 */
export const checkWord = (key, word) => h('span', { class: 'check-word' }, withNames(key, { word }));

/**
 * On a shared device, says whom a banner speaks to.
 * @param {import('../net/room/room.js').Room} room
 * @param {Person} person
 */
export const addressee = (room, person) => isShared(room) && h('b', null, nameText(nameOf(person)), ': ');
