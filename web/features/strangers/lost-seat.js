/** The way back for someone whose seat among strangers is gone. The page doesn't know why, and so doesn't say. */
import { closeDialogs } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { navigate } from '../../lib/navigation.js';
import { load } from '../../lib/storage.js';
import { needStyles } from '../../lib/styles.js';
import { button, panel, row } from '../../lib/widgets.js';
import { playAgain } from './play-again.js';

needStyles(import.meta.url, 'strangers.css');
needTexts('strangers');

/**
 * It waits for a press, since someone who has just come back may not want a game with a turn timer at once.
 * @param {HTMLElement} root
 * @param {import('../../protocol.js').TableView} table as last seen
 * @param {string} [name]
 */
export function showLostSeat(root, table, name) {
  if (!root.isConnected) return;
  const again = () => playAgain(table, name || load('name', '') || t('home.guest'), 'replaceState');
  const box = panel(
    t('strangers.lost'),
    h('p', null, t('strangers.lost.about')),
    button('again', t('strangers.find'), again, 'primary large'),
    row(
      table.status === 'playing' && button('watch', t('home.watch'), () => navigate(`/t/${table.code}?watch`), 'quiet'),
      button('home', t('room.home'), () => navigate('/'), 'quiet'),
    ),
  );
  closeDialogs();
  root.className = 'page lost-seat';
  root.replaceChildren(h('header', { class: 'masthead' }, h('h1', null, t('app.name'))), h('main', null, box));
  root.focus();
}
