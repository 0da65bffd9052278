/** Handing a link to someone: copied, shared, scanned or read aloud, on plain http too. */

import { openDialog } from '../lib/dialog.js';
import { h, svg } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { needTexts, t } from '../lib/i18n.js';
import { needStyles } from '../lib/styles.js';
import { toast } from '../lib/toast.js';
import { button, note, row } from '../lib/widgets.js';
import { bestOrigin, reach } from '../net/address.js';
import { api, getConfig } from '../net/api.js';

needStyles(import.meta.url, 'share.css');
needTexts('lobby');

const QUIET_ZONE = 4;

/** @param {string} path */
export const linkTo = async (path) =>
  bestOrigin(location.origin, (await getConfig().catch(() => undefined))?.public_url) + path;

/** @param {string} text */
async function qrCode(text) {
  /** @type {{rows: string[]}} */
  const { rows } = await api('qr', { body: { text } });
  const d = rows
    .flatMap((line, y) => [...line.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`))
    .join('');
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg('svg', { class: 'qr', viewBox, role: 'img', 'aria-label': t('share.qr.label') }, svg('path', { d }));
}

/**
 * A button for whoever runs the server. Only its dialog shows the command, which would puzzle a player.
 * @param {string} key
 * @param {string} title
 * @param {string} explanation
 * @param {string} command
 */
const commandHelp = (key, title, explanation, command) =>
  button(key, title, () => openDialog({ title, content: [h('p', null, explanation), h('code', null, command)] }));

/** @param {HTMLInputElement} input */
async function copy(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    toast(t('share.copied'));
  } catch {
    input.focus();
    input.setSelectionRange(0, input.value.length);
    toast(t(document.execCommand('copy') ? 'share.copied' : 'share.copy_by_hand'));
  }
}

/**
 * @param {string} link
 * @param {boolean} qrShown from the start
 */
export function linkBox(link, qrShown) {
  const input = h('input', { class: 'link', readonly: true, value: link, 'aria-label': t('share.link') });
  input.addEventListener('click', () => input.select());
  const picture = h('div', { hidden: !qrShown });
  const drawQr = () => qrCode(link).then((code) => picture.replaceChildren(code), showError);
  const toggleQr = () => {
    picture.hidden = !picture.hidden;
    qrButton.ariaExpanded = String(!picture.hidden);
    if (!picture.firstChild) drawQr();
  };
  const qrButton = h('button', { class: 'button', 'aria-expanded': 'false', onclick: toggleQr }, t('share.qr'));
  const mail = `mailto:?subject=${encodeURIComponent(t('app.name'))}&body=${encodeURIComponent(link)}`;
  // Closing the share sheet rejects, and is no failure.
  const share = () => navigator.share({ title: t('app.name'), url: link }).catch(() => {});
  if (qrShown) drawQr();
  return h(
    'div',
    { class: 'stack share' },
    qrShown && picture,
    row(input),
    row(
      button('copy', t('share.copy'), () => copy(input), 'primary'),
      'share' in navigator
        ? button('share', t('share.share'), share)
        : h('a', { class: 'button', href: mail }, t('share.mail')),
      !qrShown && qrButton,
    ),
    !qrShown && picture,
    reach(link) === 'computer' &&
      h(
        'div',
        { class: 'callout stack' },
        t('share.computer'),
        commandHelp('listen', t('share.wifi'), t('share.wifi.how'), 'pegs serve --listen 0.0.0.0:8080'),
      ),
  );
}

/**
 * Every way to bring a friend to the table.
 * @param {string} code
 * @param {boolean} [qrShown]
 */
export async function invitation(code, qrShown = false) {
  const link = await linkTo(`/t/${code}`);
  return [
    linkBox(link, qrShown),
    h(
      'div',
      null,
      note(t('invite.code', { address: new URL(link).host })),
      h(
        'p',
        { class: 'table-code', role: 'img', 'aria-label': [...code].join(' '), translate: 'no' },
        `${code.slice(0, 4)} ${code.slice(4)}`,
      ),
    ),
    reach(link) === 'network' && note(t('invite.network')),
    reach(link) === 'anywhere'
      ? note(t('invite.anywhere'))
      : commandHelp('elsewhere', t('invite.elsewhere'), t('invite.elsewhere.how'), 'pegs serve --public-url https://…'),
  ];
}
