import { h, redraw } from '../../lib/dom.js';
import { restoreDraft } from '../../lib/drafts.js';
import { needTexts, t } from '../../lib/i18n.js';
import { ICONS } from '../../lib/icons.js';
import { button, icon, note, row } from '../../lib/widgets.js';
import { offersMuting } from '../../net/room/muted.js';
import { form } from '../../ui/form.js';
import { personChoice } from '../../ui/person-choice.js';
import { chatLine, chatReader, hideUnwanted, messageText, wideScreen } from './chat-lines.js';

needTexts('menu');

const EMOJI = ['👍', '👏', '😂', '😮', '😢', '🎉'];
const PHRASES = ['luck', 'nice', 'sorry', 'thanks', 'minute'];
const MOST_LINES = 200;
/** Safari ends a composition before it reports the key that ended it, and gives that key this code. */
const COMPOSING_KEY = 229;

/** @param {(text: string) => void} react */
function quickReactions(react) {
  const reaction = (/** @type {string} */ text) => button(text, text, () => react(text));
  const phrases = PHRASES.map((phrase) => t(`chat.say.${phrase}`));
  return h(
    'div',
    { class: 'chat-quick', role: 'group', 'aria-label': t('chat.quick') },
    h('div', { class: 'chat-emoji' }, EMOJI.map(reaction)),
    h('div', { class: 'chat-phrases' }, phrases.map(reaction)),
  );
}

/** @param {string} text */
const waitingLine = (text) =>
  h('p', { class: 'chat-line waiting' }, h('b', null, t('chat.waiting')), ' ', messageText(text));

/**
 * @param {HTMLElement} panel
 * @param {import('../../net/room/room.js').Room} room
 * @param {{unsent: ReturnType<typeof import('./unsent-chat.js').unsentChat>, close: () => void}} chat
 * @returns {() => void} moves the focus into the panel
 */
export function buildChat(panel, room, { unsent, close }) {
  const writer = personChoice(room, t('chat.writer'));
  const input = h('input', {
    'aria-label': t('chat.message'),
    placeholder: t('chat.message'),
    dir: 'auto',
    autocomplete: 'off',
    enterkeyhint: 'send',
  });
  restoreDraft(input, 'chat');
  const [said, waiting, writers] = [h('div'), h('div'), h('div', { class: 'stack' })];
  const log = h(
    'div',
    { class: 'chat-log', role: 'log', tabindex: 0, 'aria-label': t('chat.log'), 'data-empty': t('chat.empty') },
    said,
    waiting,
  );

  /** @param {string} text */
  function say(text) {
    const person = writer.person();
    if (person && text) unsent.say(person, text);
  }

  function sendTyped() {
    say(input.value.trim());
    input.value = '';
  }

  const writing = h(
    'div',
    { class: 'chat-writing' },
    writers,
    quickReactions((text) => {
      say(text);
      if (!wideScreen.matches) close();
    }),
    form(sendTyped, row(input, h('button', { class: 'button' }, t('chat.send')))),
  );
  const moderation = h('div', { class: 'stack' });
  const readOnly = note(t('chat.read_only'));
  panel.append(
    h('button', { class: 'dialog-close', 'aria-label': t('chat.close'), onclick: close }, icon(ICONS.close)),
    log,
    moderation,
    writing,
    readOnly,
  );
  panel.addEventListener('keydown', (event) => {
    // Typing is not meant for the table's shortcuts.
    event.stopPropagation();
    if (event.key === 'Escape' && !event.isComposing && event.keyCode !== COMPOSING_KEY) close();
  });

  const showLatest = () => (log.scrollTop = log.scrollHeight);
  new ResizeObserver(showLatest).observe(log);
  const read = chatReader();
  room.watch((view) => {
    const before = log.textContent;
    writing.hidden = !view.you;
    readOnly.hidden = !writing.hidden;
    input.value ||= unsent.takeRefused();
    redraw(writers, writer.draw());
    said.append(...read(view).map((line) => chatLine(view.table, line)));
    while (said.children.length > MOST_LINES) said.firstChild?.remove();
    hideUnwanted(said, view);
    redraw(moderation, offersMuting(room) && button('mute', t('menu.mute'), room.open.muteOrReport, 'chat-mute'));
    redraw(waiting, unsent.waiting().map(waitingLine));
    log.classList.toggle('empty', log.textContent === '');
    if (log.textContent !== before) showLatest();
  });
  // On a touch screen, focusing the input would raise a keyboard over the reactions.
  return () => (room.view.you && matchMedia('(hover: hover)').matches ? input : log).focus();
}
