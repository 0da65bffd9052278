/** Where a table's link leads someone who has no seat there yet, or several. */

import { h, redraw } from '../lib/dom.js';
import { errorText, showError } from '../lib/errors.js';
import { form, nameField } from '../lib/form.js';
import { loadTexts, t } from '../lib/i18n.js';
import { navigate, tabState, whenLoaded } from '../lib/navigation.js';
import { preferences } from '../lib/preferences.js';
import { boardPicture, tableTitle } from '../lib/roster.js';
import { load } from '../lib/storage.js';
import { amongStrangers } from '../lib/table-kind.js';
import { button, choices, note, panel, row, withNames } from '../lib/widgets.js';
import { allowsPublicPlay, poll } from '../net/api.js';
import { savedSeats, unansweredName } from '../net/seats.js';
import { claimButtons } from './returning.js';
import { seatList } from './seat-list.js';
import { nobodyCanAnswer, people, peopleNamed, playerNames, wayIn } from './seating.js';
import { claim, enter, lastPlayers, lookAround, sitDown } from './visitor.js';

/** @import { Visit } from './visitor.js' */

const REFRESH_MS = 3000;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} code
 */
export async function showLanding(root, signal, code) {
  await loadTexts('landing');
  const header = h('header', { class: 'masthead' });
  const main = h('main', { class: 'columns' });
  const mayAssume = !new URLSearchParams(location.search).has('join');
  /** @type {((visit: Visit) => void) | undefined} */
  let draw;
  let missing = false;

  /** @param {Visit} visit */
  function show(visit) {
    const { table, held } = visit;
    if (signal.aborted) return;
    if (!draw && mayAssume && held.length > 0 && lastPlayers(visit).length === held.length)
      return navigate(`/t/${code}`, { token: held[0].token, assumed: true }, 'replaceState');
    const titles = [h('p', null, t('app.name')), h('h1', null, tableTitle(table)), h('p', null, playerNames(table))];
    redraw(header, boardPicture(table.size, table.seats), h('div', null, titles));
    (draw ??= mountPanels(main, visit))(visit);
  }

  /** @param {import('../lib/errors.js').Failure} error */
  function fail(error) {
    missing = error.code === 'not_found';
    if (draw && !missing) return;
    // A saved seat may still open, since its socket retries by itself.
    const saved = missing ? [] : savedSeats(code).filter(({ name }) => name);
    redraw(header, h('h1', null, t('app.name')));
    redraw(
      main,
      panel(
        t('landing.failed'),
        h('p', { role: 'alert' }, errorText(error)),
        missing && note(t('landing.missing')),
        continueButtons(code, saved),
      ),
    );
  }

  root.className = 'page landing';
  root.append(
    header,
    main,
    h('footer', { class: 'panel' }, row(button('home', t('room.home'), () => navigate('/'))), preferences()),
  );
  // Asking again for a table that doesn't exist would count as guessing.
  poll(async () => missing || lookAround(code).then(show, fail), REFRESH_MS, signal);
}

/**
 * @param {string} code
 * @param {{name: string, token: string}[]} held
 */
const continueButtons = (code, held) =>
  held.map(({ name, token }, i) =>
    button(`held-${i}`, withNames('landing.continue', { name }), () => enter(code, token), 'primary large'),
  );

const playNowButton = () =>
  button(
    'now',
    t('landing.play_now'),
    () =>
      whenLoaded(Promise.all([import('./play-now-dialog.js'), loadTexts('home')]), ([part]) =>
        part.openPlayNowDialog(load('name', '')),
      ),
    'primary large',
  );

/**
 * Builds the two panels, and returns what keeps them current.
 * @param {HTMLElement} main
 * @param {Visit} visit
 */
function mountPanels(main, visit) {
  const { code } = visit.table;
  const name = nameField(unansweredName(code) ?? (visit.held.length > 0 ? '' : undefined));
  const [above, actions, below, seats] = [0, 1, 2, 3].map(() => h('div', { class: 'stack' }));
  const newcomer = form(() => sit(), name.element, actions);
  // Decided once, so that the buttons don't change places under a finger.
  const likelyReturning =
    visit.held.length === 0 &&
    (wayIn(visit.table).way !== 'free' || peopleNamed(visit.table, load('name', '')).length > 0);
  let together = false;
  let mayPlayNow = false;

  const others = () => (together ? lastPlayers(visit).map(({ token }) => token) : []);
  /** @param {number} [seat] */
  const sit = (seat) => name.submit((typed) => sitDown(visit, typed, { seat, others: others() }));

  const sharingChoice = () =>
    choices({
      key: 'together',
      title: t('landing.together', {
        names: lastPlayers(visit)
          .map((you) => you.name)
          .join(', '),
      }),
      values: [false, true],
      value: together,
      label: (yes) => t(yes ? 'landing.together.yes' : 'landing.together.no'),
      choose(yes) {
        together = yes;
        draw(visit);
      },
    });

  /** @param {Visit} latest */
  function draw(latest) {
    const { table, held } = (visit = latest);
    const { way } = wayIn(table);
    const { turnedAway } = tabState();
    const tokens = held.map(({ token }) => token);
    const unattended = way !== 'free' && way !== 'full' && held.length === 0 && nobodyCanAnswer(table);
    const returning =
      !amongStrangers(table) &&
      claimButtons(
        people(table).filter(({ member }) => !held.some((you) => you.member === member)),
        (person) => claim(visit, person, others()).catch(showError),
      );
    const welcome = way === 'free' && held.length > 0 ? 'another' : way;
    redraw(
      above,
      turnedAway &&
        h('p', { class: 'callout' }, t(amongStrangers(table) ? 'landing.lost.strangers' : `landing.${turnedAway}`)),
      unattended && h('p', { class: 'callout' }, t('landing.unattended')),
      continueButtons(code, held),
      held.length > 1 && button('all', t('landing.continue.all'), () => enter(code, tokens[0], tokens)),
      likelyReturning && returning,
      likelyReturning && returning && h('h3', null, t('landing.new')),
      h('p', null, t(`landing.way.${welcome}`)),
      way === 'full' && held.length === 0 && mayPlayNow && playNowButton(),
    );
    // Whoever lost an answer must be able to press again, even if they took the last seat.
    const maySubmit = way === 'free' || way === 'bot' || unansweredName(code) !== undefined;
    newcomer.hidden = (way === 'closed' || way === 'full') && !maySubmit;
    redraw(
      actions,
      held.length > 0 && sharingChoice(),
      maySubmit &&
        h(
          'button',
          { class: held.length > 0 ? 'button' : 'button primary large', 'data-key': 'take' },
          t(way === 'bot' ? 'landing.ask' : 'landing.sit'),
        ),
    );
    redraw(
      below,
      row(
        button('watch', t('landing.watch'), () => navigate(`/t/${code}?watch`)),
        (unattended || way === 'closed') && button('new-game', t('landing.new_game'), () => navigate('/')),
      ),
      !likelyReturning && returning,
    );
    redraw(seats, ...seatList(table, sit));
  }

  if (amongStrangers(visit.table)) allowsPublicPlay().then((yes) => (mayPlayNow = yes) && draw(visit));
  main.replaceChildren(panel(t('landing.title'), above, newcomer, below), panel(t('landing.who'), seats));
  return draw;
}
