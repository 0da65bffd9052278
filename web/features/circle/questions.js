/** What a circle asks the members at this device. Its page and its tables show the same questions. */

import { confirmed } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { button, withNames } from '../../lib/widgets.js';
import { checkWord, deviceName, signOutWarning } from './parts/device-words.js';

/** @import { Leaf } from '../../lib/dom.js' */
/** @import { Outlook } from '../../net/circle/circle.js' */
/** @import { CircleAction, DeviceInfo, LineRequest, WaitingDevice } from '../../protocol.js' */

/**
 * @typedef {object} Question
 * @property {Leaf[]} text
 * @property {string} [about] left out where there is little room
 * @property {HTMLElement[]} answers
 * @property {Outlook} [owner] the person whom it asks whether a device is theirs
 * @property {boolean} [canWait] nobody is kept from playing meanwhile, and nothing is at risk
 */

/**
 * @typedef {object} Asking
 * @property {(member: number) => string} nameOf
 * @property {(action: CircleAction, token: string) => Promise<unknown>} attempt
 */

/**
 * Each question once, to be answered as the first person here who may.
 * @param {Outlook[]} outlooks
 * @param {Asking} asking
 * @returns {Question[]}
 */
export function questions(outlooks, asking) {
  /** @type {Map<string, Question>} */
  const found = new Map();
  /** @type {(key: string, question: Question) => unknown} */
  const add = (key, question) => found.has(key) || found.set(key, question);
  for (const who of outlooks)
    for (const device of who.now.unconfirmed ?? []) add(`device ${device.id}`, isItYours(device, who, asking));
  for (const who of outlooks)
    for (const request of who.now.requests.filter(({ may_answer }) => may_answer))
      add(`request ${request.id}`, letIn(request, who, asking));
  for (const who of outlooks)
    for (const request of (who.now.line_requests ?? []).filter(({ member }) => member !== who.member))
      add(`line ${request.member}`, giveLine(request, who, asking));
  return [...found.values()];
}

/**
 * @param {WaitingDevice} request
 * @param {Outlook} who
 * @param {Asking} asking
 * @returns {Question}
 */
function letIn({ id, member, label, word, as_unknown }, who, { nameOf, attempt }) {
  const name = nameOf(member);
  const hasRival = who.now.requests.some((other) => other.member === member && other.id !== id);
  const answer = (/** @type {boolean} */ accept) => () =>
    attempt({ type: 'answer_request', request: id, accept }, who.token);
  // The buttons of two requests for one member would otherwise read alike.
  const which = hasRival && word && ` (${word})`;
  const yes = h('span', null, withNames('circle.request.yes', { name }), which);
  const claim = withNames('circle.request', { name, device: label || t('circle.device') });
  const caution = withNames(hasRival ? 'circle.request.rivals' : 'circle.request.about', { name });
  const mayBeImpostor = as_unknown && member !== who.member;
  return {
    text: [claim, ' ', checkWord(word), word && '. ', caution],
    about: mayBeImpostor ? t('circle.request.unknown', { name }) : undefined,
    answers: [
      button(`admit-${id}-${who.member}`, yes, answer(true)),
      button(`refuse-${id}-${who.member}`, h('span', null, t('circle.no'), which), answer(false)),
    ],
  };
}

/**
 * @param {DeviceInfo} device
 * @param {Outlook} owner
 * @param {Asking} asking
 * @returns {Question}
 */
function isItYours(device, owner, { nameOf, attempt }) {
  const { token } = owner;
  const { id, member, shared_with = [] } = device;
  async function signOut() {
    const question = { title: t('circle.sign_out'), text: signOutWarning(device, nameOf), yes: t('circle.sign_out') };
    if (shared_with.length === 0 || (await confirmed(question))) await attempt({ type: 'sign_out', device: id }, token);
  }
  const confirm = () => attempt({ type: 'confirm_device', device: id }, token);
  return {
    text: [withNames('circle.unconfirmed', { name: nameOf(member) }), ' ', deviceName(device)],
    about: t('circle.unconfirmed.about'),
    owner,
    answers: [
      button(`mine-${id}`, t('circle.unconfirmed.yes'), confirm),
      button(`not-mine-${id}-${shared_with.join('-')}`, t('circle.unconfirmed.no'), signOut),
    ],
  };
}

/**
 * @param {LineRequest} request
 * @param {Outlook} who
 * @param {Asking} asking
 * @returns {Question}
 */
function giveLine({ member, line, word, former }, who, { nameOf, attempt }) {
  const name = nameOf(member);
  const answer = (/** @type {boolean} */ accept) => () =>
    attempt({ type: 'confirm_member', member, accept }, who.token);
  return {
    text: [
      withNames(former ? 'circle.old_place.request' : 'circle.line_request', { name, line }),
      word && ' ',
      checkWord(word),
    ],
    about: t('circle.line_request.about', { name }),
    canWait: true,
    answers: [
      button(
        `give-${member}-${who.member}`,
        withNames(former ? 'circle.old_place.give' : 'circle.line_request.yes', { name }),
        answer(true),
      ),
      button(`withhold-${member}-${who.member}`, t('circle.no'), answer(false)),
    ],
  };
}
