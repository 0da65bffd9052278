/** What someone sees whom this device doesn't know as a member: they tap their name, or join. */

import { confirmed } from '../../lib/dialog.js';
import { h, redraw } from '../../lib/dom.js';
import { restoreDraft } from '../../lib/drafts.js';
import { showError } from '../../lib/errors.js';
import { needTexts, t } from '../../lib/i18n.js';
import { nameKey } from '../../lib/names.js';
import { poll } from '../../lib/poll.js';
import { load, save } from '../../lib/storage.js';
import { button, note, panel, row, withNames } from '../../lib/widgets.js';
import { api } from '../../net/api.js';
import { isWall, reopen } from '../../net/circle/circle.js';
import { getAdmitted, lookUpCircle, rethrowForCircle } from '../../net/circle/memberships.js';
import { forgetSeat } from '../../net/seats.js';
import { form, nameField } from '../../ui/form.js';
import { wordText } from './parts/device-words.js';
import { byName } from './parts/parts.js';

/** @import { Door, NamedMember } from '../../protocol.js' */
/** @import { Held, Loss, CircleLookup } from '../../net/circle/memberships.js' */

needTexts('landing');

const REFRESH_MS = 2000;

/** @param {Loss} loss */
export const lossText = ({ name, why }) => t(`circle.lost.${why}`, { name });

/**
 * @param {HTMLElement} main
 * @param {string} code
 * @param {CircleLookup} lookup
 * @param {AbortSignal} signal
 */
export function showDoor(main, code, lookup, signal) {
  const { door, held, lost } = lookup;
  if (held.length > 0 && held.every(({ waiting }) => waiting)) return showWaiting(main, code, held[0], signal);
  const others = byName(door.members).filter(({ id }) => !held.some(({ member }) => member === id));
  const iAm = (/** @type {NamedMember} */ member) =>
    button(`claim-${member.id}`, withNames('landing.i_am', { name: member.name }), () =>
      claim(code, member).catch(showError),
    );
  redraw(
    main,
    isWall() && h('p', { class: 'panel' }, t('circle.door.wall')),
    lost.map((loss) => h('p', { class: 'panel', role: 'alert' }, lossText(loss))),
    h(
      'div',
      { class: 'columns' },
      others.length > 0 &&
        panel(t('circle.door.returning'), note(t('circle.door.returning.about')), row(others.map(iAm))),
      panel(t('circle.door.new'), door.closed ? h('p', null, t('circle.door.closed')) : joinForm(code, lookup)),
    ),
    held.length > 0 && row(button('back', t('circle.back'), () => reopen(code))),
  );
}

/**
 * @param {string} code
 * @param {NamedMember} member
 */
async function claim(code, { id, name }) {
  await getAdmitted(`circles/${code}/claims`, { member: id }, { name, waiting: true }).catch(rethrowForCircle);
  if (!load('name', '')) save('name', name);
  reopen(code);
}

/**
 * @param {string} code
 * @param {CircleLookup} lookup
 */
function joinForm(code, { door, held }) {
  const field = nameField(held.length > 0 ? '' : undefined);
  restoreDraft(field.input, 'name');

  /** @param {string} name */
  async function join(name) {
    try {
      await getAdmitted(`circles/${code}/members`, { name }, { name });
      reopen(code);
    } catch (/** @type {any} */ error) {
      const members = error.code === 'name_taken' ? (await lookUpCircle(code)).door.members : [];
      const namesake = members.find((member) => nameKey(member.name) === nameKey(name));
      if (!namesake || !(await isThatYou(namesake))) rethrowForCircle(error);
      await claim(code, namesake);
    }
  }

  /** @type {(name: string, i: number) => HTMLElement} */
  const fromTally = (name, i) =>
    button(`tally-${i}`, withNames('landing.i_am', { name }), () => {
      field.input.value = name;
      return field.submit(join);
    });
  // A member's name has its button already, and two that read alike would be a puzzle.
  const members = new Set(door.members.map(({ name }) => nameKey(name)));
  const free = door.unclaimed.filter((name) => !members.has(nameKey(name)));
  return form(
    () => field.submit(join),
    free.length > 0 && [note(t('circle.door.tally')), row(free.map(fromTally))],
    field.element,
    h('button', { class: 'button primary large' }, t('circle.door.join')),
  );
}

/** @param {NamedMember} member */
const isThatYou = ({ name }) =>
  confirmed({
    title: t('landing.namesake.title'),
    text: withNames('circle.door.namesake', { name }),
    yes: t('landing.i_am', { name }),
    no: t('landing.namesake.no'),
    look: 'primary',
  });

/**
 * @param {HTMLElement} main
 * @param {string} code
 * @param {Held} asker
 * @param {AbortSignal} signal
 */
function showWaiting(main, code, { name, token, word }, signal) {
  async function giveUp() {
    // A request that can't be withdrawn now lapses by itself.
    const withdrawing = api(`circles/${code}/claims`, { token, method: 'DELETE' }).catch(() => {});
    forgetSeat(token);
    await withdrawing;
    if (!signal.aborted) reopen(code);
  }
  /** It leaves the token alone, so that the next screen can say what became of it. */
  async function check() {
    const isSettled = await api(`circles/${code}/door`, { token }).then(
      (/** @type {Door} */ { you }) => !you?.waiting,
      (error) => error.code === 'not_found',
    );
    if (isSettled && !signal.aborted) reopen(code);
  }
  redraw(
    main,
    panel(
      t('circle.wait'),
      h('p', { role: 'status' }, withNames('circle.wait.about', { name })),
      word && h('p', { class: 'own-word' }, t('circle.word'), ' ', wordText(word)),
      word && h('p', null, t('circle.wait.word')),
      note(t('circle.wait.link')),
      row(button('give-up', withNames('circle.wait.not_me', { name }), giveUp)),
    ),
  );
  poll(check, REFRESH_MS, signal);
}
