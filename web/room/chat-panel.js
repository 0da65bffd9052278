import { h } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { form } from '../lib/form.js';
import { t } from '../lib/i18n.js';
import { button, note, row } from '../lib/widgets.js';
import { chatLine, chatReader, roomy } from './chat.js';

const EMOJI = ['👍', '👏', '😂', '😮', '😢', '🎉'];
const PHRASES = ['luck', 'nice', 'sorry', 'thanks', 'minute'];
const MOST_LINES = 200;

/** `crypto.randomUUID` is missing on plain http. */
const randomKey = () => [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join('');

/**
 * @param {HTMLElement} panel
 * @param {import('./room.js').Room} room
 * @param {() => void} close
 * @returns {() => void} moves the focus into the panel
 */
export function buildChat(panel, room, close) {
  const say = (/** @type {string} */ text) => room.send({ type: 'chat', text, key: randomKey() });
  const input = h('input', {
    'aria-label': t('chat.message'),
    placeholder: t('chat.message'),
    dir: 'auto',
    autocomplete: 'off',
    enterkeyhint: 'send',
  });
  const log = h('div', {
    class: 'chat-log',
    role: 'log',
    tabindex: 0,
    'aria-label': t('chat.log'),
    'data-empty': t('chat.empty'),
  });

  function sendTyped() {
    const text = input.value.trim();
    if (!text) return;
    input.value = '';
    say(text).catch((error) => {
      input.value ||= text;
      showError(error);
    });
  }

  const reaction = (/** @type {string} */ text) =>
    button(text, text, () => {
      say(text).catch(showError);
      if (!roomy.matches) close();
    });

  const quick = h(
    'div',
    { class: 'chat-quick', role: 'group', 'aria-label': t('chat.quick') },
    h('div', { class: 'chat-emoji' }, EMOJI.map(reaction)),
    h(
      'div',
      { class: 'chat-phrases' },
      PHRASES.map((phrase) => reaction(t(`chat.say.${phrase}`))),
    ),
  );
  const writing = h(
    'div',
    { class: 'chat-writing' },
    quick,
    form(sendTyped, row(input, h('button', { class: 'button primary' }, t('chat.send')))),
  );
  const readOnly = note(t('chat.read_only'));
  panel.append(
    h('button', { class: 'dialog-close', 'aria-label': t('chat.close'), onclick: close }, '×'),
    log,
    writing,
    readOnly,
  );
  panel.addEventListener('keydown', (event) => {
    // Typing is not meant for the table's shortcuts.
    event.stopPropagation();
    if (event.key === 'Escape') close();
  });

  const showLatest = () => (log.scrollTop = log.scrollHeight);
  new ResizeObserver(showLatest).observe(log);
  const read = chatReader();
  room.watch((view) => {
    writing.hidden = !view.you;
    readOnly.hidden = !writing.hidden;
    const lines = read(view);
    log.append(...lines.map((line) => chatLine(view.table, line)));
    while (log.children.length > MOST_LINES) log.firstChild?.remove();
    if (lines.length > 0) showLatest();
  });
  // On a touch screen, focusing the input would raise a keyboard over the reactions.
  return () => (room.view.you && matchMedia('(hover: hover)').matches ? input : log).focus();
}
