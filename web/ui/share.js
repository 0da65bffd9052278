/** Handing a link to someone: copied, shared, scanned or read aloud, on plain http too. */

import { openDialog } from '../lib/dialog.js';
import { h, svg } from '../lib/dom.js';
import { showError } from '../lib/errors.js';
import { needTexts, t } from '../lib/i18n.js';
import { needStyles } from '../lib/styles.js';
import { toast } from '../lib/toast.js';
import { button, fold, note, row } from '../lib/widgets.js';
import { bestOrigin, reach } from '../net/address.js';
import { api, getConfig } from '../net/api.js';

needStyles(import.meta.url, 'share.css');
needTexts('lobby');

const QUIET_ZONE = 4;
/** The server draws no larger code, and a phone could hardly scan one. */
const MOST_IN_QR_CODE = 400;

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
  button(
    key,
    title,
    () => openDialog({ title, content: [h('p', null, explanation), h('code', null, command)] }),
    'quiet',
  );

/** @param {HTMLInputElement} input */
async function copy(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    toast(t('share.copied'));
  } catch {
    // Only text that is on show can be selected.
    input.closest('details')?.setAttribute('open', '');
    input.focus();
    input.setSelectionRange(0, input.value.length);
    toast(t(document.execCommand('copy') ? 'share.copied' : 'share.copy_by_hand'));
  }
}

/**
 * The link, and the buttons that hand it on. The first is the easiest that this device has.
 * @param {string} link
 * @param {string} look of the first button
 */
function linkTools(link, look) {
  const input = h('input', { class: 'link', readonly: true, value: link, 'aria-label': t('share.link') });
  input.addEventListener('click', () => input.select());
  const picture = h('div', { hidden: true });
  const toggleQr = () => {
    picture.hidden = !picture.hidden;
    qr.ariaExpanded = String(!picture.hidden);
    if (!picture.firstChild) qrCode(link).then((code) => picture.replaceChildren(code), showError);
  };
  const qr = h(
    'button',
    { class: 'button quiet', 'aria-expanded': 'false', onclick: toggleQr, hidden: link.length > MOST_IN_QR_CODE },
    t('share.qr'),
  );
  const mail = `mailto:?subject=${encodeURIComponent(t('app.name'))}&body=${encodeURIComponent(link)}`;
  // Closing the share sheet rejects, and is no failure.
  const share = () => navigator.share({ title: t('app.name'), url: link }).catch(() => {});
  const copying = (/** @type {string} */ weight) => button('copy', t('share.copy'), () => copy(input), weight);
  const [first, second] =
    'share' in navigator
      ? [button('share', t('share.share'), share, look), copying('quiet')]
      : [copying(look), h('a', { class: 'button quiet', href: mail }, t('share.mail'))];
  return { input, first, second, qr, picture, toggleQr };
}

/** @param {string} link */
const reachWarning = (link) =>
  reach(link) === 'computer' &&
  h(
    'div',
    { class: 'callout' },
    h('p', null, t('share.computer')),
    commandHelp('listen', t('share.wifi'), t('share.wifi.how'), 'pegs serve --listen 0.0.0.0:8080'),
  );

/**
 * @param {string} link
 * @param {boolean} qrShown from the start
 * @param {string} [look] of its first button, where that is not the screen's main one
 */
export function linkBox(link, qrShown, look = 'primary') {
  const { input, first, second, qr, picture, toggleQr } = linkTools(link, look);
  if (qrShown) toggleQr();
  const parts = qrShown ? [picture, row(input), row(first, second)] : [row(input), row(first, second, qr), picture];
  return h('div', { class: 'stack share' }, parts, reachWarning(link));
}

/**
 * Every way to bring a friend to the table.
 * @param {string} link
 * @param {string} code
 * @param {'main' | 'aside' | 'screen'} role as a screen's main action, as a lesser one, or only to be looked at
 */
export function waysToInvite(link, code, role) {
  const { input, first, second, qr, picture, toggleQr } = linkTools(link, role === 'main' ? 'primary large' : '');
  const spoken = h(
    'div',
    { class: 'spoken-code' },
    note(t('invite.code', { address: new URL(link).host })),
    h(
      'p',
      { class: 'table-code', role: 'img', 'aria-label': [...code].join(' '), translate: 'no' },
      `${code.slice(0, 4)} ${code.slice(4)}`,
    ),
  );
  if (role === 'screen') {
    toggleQr();
    return [h('div', { class: 'row share on-screen' }, picture, spoken), reachWarning(link)];
  }
  const others = [
    row(input),
    row(second, qr),
    picture,
    reach(link) === 'network' && note(t('invite.network')),
    reach(link) === 'anywhere'
      ? note(t('invite.anywhere'))
      : commandHelp('elsewhere', t('invite.elsewhere'), t('invite.elsewhere.how'), 'pegs serve --public-url https://…'),
  ];
  const rest = role === 'main' ? fold('invite-more', t('invite.more'), others) : others;
  return [h('div', { class: 'stack share' }, first, spoken, reachWarning(link), rest)];
}

/** The content of a dialog that invites. @param {string} code */
export const invitation = async (code) => waysToInvite(await linkTo(`/t/${code}`), code, 'main');
