/** For someone who has been here before: one large button for where they most likely want to go, and their other games. */

import { factsOf, titleOf, yourEntry } from '../../features/table-lists/your-entry.js';
import { lookUpTables, savedTables } from '../../features/table-lists/your-tables.js';
import { h, redraw } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { whenLoaded } from '../../lib/loading.js';
import { navigate } from '../../lib/navigation.js';
import { amongStrangers, isPractice } from '../../lib/table-kind.js';
import { button, captioned, withNames } from '../../lib/widgets.js';
import { savedMemberships, savedSeats } from '../../net/seats.js';
import { people } from '../../ui/seated-people.js';

/** @import { Found } from '../../features/table-lists/your-tables.js' */
/** @typedef {typeof import('../../features/circle/your-circles.js')} Circles */
/** @typedef {ReturnType<Circles['savedCircles']>[number]} SavedCircle */

/** Few enough that the ways to start a game stay near on a phone. */
const SHOWN_AT_FIRST = 2;
const EVENING_MS = 12 * 60 * 60 * 1000;

/** @param {Found} found */
const isUnfinished = ({ table }) => table?.status !== 'finished';

/** @param {Found} found */
const isWithOthers = ({ table }) => table !== undefined && people(table).length > 1;

/** People may be waiting there now. @param {Found} found */
const isTonights = (found) =>
  isUnfinished(found) && isWithOthers(found) && Date.now() - (found.changed_at ?? 0) < EVENING_MS;

/** A finished table of friends is where they play again. @param {Found} found */
function isWorthReturningTo(found) {
  const { table } = found;
  if (!table) return true;
  if (isUnfinished(found)) return !isPractice(table);
  return isWithOthers(found) && !amongStrangers(table);
}

/** @param {Found} found */
function backToTable(found) {
  const { code } = found.saved;
  const label = captioned([titleOf(found), t('home.go_back')], factsOf(found));
  return button(code, label, () => navigate(`/t/${code}`), 'primary lead');
}

/** @param {SavedCircle} circle */
function sitDown({ code, title, names }) {
  const label = captioned(
    withNames('home.sit_down', { title }),
    names.length === 1 && withNames('home.as', { name: names[0] }),
  );
  return button(`sit-${code}`, label, () => navigate(`/c/${code}`, { sit: true }), 'primary lead');
}

/**
 * Draws what is saved at once, and resolves when the server's answers have filled it in.
 * @param {HTMLElement} box
 * @param {(leads: boolean) => unknown} onDrawn told whether the page's main button is here
 * @param {AbortSignal} signal
 */
export async function showReturning(box, onDrawn, signal) {
  let tables = savedTables();
  /** @type {Circles | undefined} */
  let circles;
  let shown = SHOWN_AT_FIRST;

  function draw() {
    const saved = circles?.savedCircles() ?? [];
    const circle = saved.find(({ maySit }) => maySit);
    const table = tables.find(isTonights) ?? (circle ? undefined : tables.find(isWorthReturningTo));
    const lead = table ? backToTable(table) : circle && sitDown(circle);
    const others = tables.filter((other) => other !== table);
    const entries = [...saved.map(({ entry }) => entry), ...others.slice(0, shown).map(yourEntry)];
    redraw(
      box,
      (lead || entries.length > 0) &&
        h(
          'section',
          { class: 'panel your-games', 'aria-label': t('home.yours') },
          lead,
          entries.length > 0 && h('ul', { class: 'entries' }, entries),
          others.length > shown && button('more-yours', t('home.more'), showAll, 'quiet'),
        ),
    );
    onDrawn(Boolean(lead));
  }

  function showAll() {
    const before = box.querySelectorAll('.entry').length;
    shown = Infinity;
    draw();
    /** @type {HTMLElement | undefined} */ (box.querySelectorAll('.entry')[before])?.focus();
  }

  async function loadCircles() {
    if (savedMemberships().length > 0 || savedSeats().some(({ circle }) => circle))
      await whenLoaded(import('../../features/circle/your-circles.js'), (part) => (circles = part));
  }

  async function refresh() {
    tables = await lookUpTables();
    // A table's answer may be the first to say that its group has been kept.
    await loadCircles();
    await circles?.lookUpCircles();
    draw();
  }

  await loadCircles();
  draw();
  document.addEventListener('visibilitychange', () => document.hidden || refresh(), { signal });
  await refresh();
}
