/** `/tv`: one public game after another, and the exhibition while there is none. */

import { isSameTable, nextFeature } from '../../features/tv/feed.js';
import { h } from '../../lib/dom.js';
import { needTexts, t } from '../../lib/i18n.js';
import { poll } from '../../lib/poll.js';
import { needStyles } from '../../lib/styles.js';
import { api } from '../../net/api.js';
import { troubleNotice } from '../../ui/trouble.js';
import { showExhibition } from './exhibition.js';

/** @import { Feature } from '../../features/tv/feed.js' */

needStyles(import.meta.url, 'tv.css');
needTexts('tv');

/** The exhibition's pace, so that each answer brings about one turn. */
const REFRESH_MS = 2000;
/** Long enough for the review to be made, and read. */
const RESULT_MS = 25_000;

/** @param {Feature} feature */
const showsResult = async ({ exhibition, view }) =>
  !exhibition && (await api(`tables/${view.table.code}`).catch(() => undefined))?.table.status === 'finished';

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {(root: HTMLElement, signal: AbortSignal, visit: import('../../net/room/room.js').Visit) => void} showTable
 *   the table's screen, which shows a live game. The exhibition borrows its styles
 */
export function showTv(root, signal, showTable) {
  /** @type {Feature | undefined} */
  let shown;
  /** @type {Awaited<ReturnType<typeof showExhibition>> | undefined} a live game has its own socket instead */
  let exhibition;
  /** @type {number | undefined} */
  let resultSince;
  let closer = new AbortController();
  signal.addEventListener('abort', () => closer.abort());
  const notice = troubleNotice(() => {});

  /** @param {Feature} feature */
  async function switchTo(feature) {
    closer.abort();
    closer = new AbortController();
    [shown, exhibition, resultSince] = [feature, undefined, undefined];
    const screen = h('div');
    root.replaceChildren(screen);
    if (feature.exhibition) exhibition = await showExhibition(screen, closer.signal, feature, notice.element);
    else showTable(screen, closer.signal, { code: feature.view.table.code, television: true, featured: true });
  }

  /** @param {Feature} feature the one that the server has left */
  async function mayLeave(feature) {
    if (!(await showsResult(feature))) return true;
    resultSince ??= performance.now();
    return performance.now() - resultSince >= RESULT_MS;
  }

  async function refresh() {
    const next = await nextFeature(shown);
    notice.show(next ? undefined : { code: 'offline' });
    if (!next || signal.aborted) return;
    if (shown && isSameTable(shown, next)) {
      resultSince = undefined;
      exhibition?.update(next);
    } else if ((!shown || (await mayLeave(shown))) && !signal.aborted) await switchTo(next);
  }

  document.title = `${t('tv.title')} · ${t('app.name')}`;
  root.append(h('main', { class: 'tv-waiting felt' }, notice.element));
  poll(refresh, REFRESH_MS, signal);
}
