/** The ways into a table for someone who has no seat there yet, or several. */

import { h, redraw } from '../../lib/dom.js';
import { restoreDraft } from '../../lib/drafts.js';
import { showError } from '../../lib/errors.js';
import { t } from '../../lib/i18n.js';
import { navigate, tabState } from '../../lib/navigation.js';
import { amongStrangers } from '../../lib/table-kind.js';
import { button, captioned, choices, fold, row, withNames } from '../../lib/widgets.js';
import { allowsPublicPlay } from '../../net/api.js';
import { unansweredName } from '../../net/seats.js';
import { form, nameField, usualName } from '../../ui/form.js';
import { nobodyCanAnswer, people, peopleNamed, playerNames, wayIn } from '../../ui/seated-people.js';
import { claimButtons } from './returning.js';
import { seatList } from './seat-list.js';
import { claim, enter, lastPlayers, sitDown } from './visitor.js';

/** @import { TableLookup } from './visitor.js' */

/**
 * @param {string} code
 * @param {{name: string, token: string}[]} held
 */
export const continueButtons = (code, held) =>
  held.map(({ name, token }, i) =>
    button(`held-${i}`, withNames('landing.continue', { name }), () => enter(code, token), 'primary large'),
  );

/**
 * Builds the panel, and returns what keeps it current.
 * @param {HTMLElement} main
 * @param {TableLookup} lookup
 * @param {() => unknown} playNow finds another table, if this one is among strangers and full
 */
export function mountPanel(main, lookup, playNow) {
  const { code } = lookup.table;
  const name = nameField(unansweredName(code) ?? (lookup.held.length > 0 ? '' : undefined));
  restoreDraft(name.input, 'name');
  const [above, actions, below] = [0, 1, 2].map(() => h('div', { class: 'stack' }));
  const newcomer = form(() => sit(), name.element, actions);
  // Decided once, so that the buttons don't change places under a finger.
  const likelyReturning =
    lookup.held.length === 0 &&
    (wayIn(lookup.table).way !== 'free' || peopleNamed(lookup.table, usualName()).length > 0);
  let together = false;
  let mayPlayNow = false;

  const others = () => (together ? lastPlayers(lookup).map(({ token }) => token) : []);
  /** @param {number} [seat] */
  const sit = (seat) => name.submit((typed) => sitDown(lookup, typed, { seat, others: others() }));

  const sharingChoice = () =>
    choices({
      key: 'together',
      title: t('landing.together', {
        names: lastPlayers(lookup)
          .map((you) => you.name)
          .join(', '),
      }),
      values: [false, true],
      value: together,
      label: (yes) => t(yes ? 'landing.together.yes' : 'landing.together.no'),
      choose(yes) {
        together = yes;
        draw(lookup);
      },
    });

  /** @param {TableLookup} latest */
  function draw(latest) {
    const { table, held } = (lookup = latest);
    const { way } = wayIn(table);
    const { turnedAway } = tabState();
    const tokens = held.map(({ token }) => token);
    const unattended = way !== 'free' && way !== 'full' && held.length === 0 && nobodyCanAnswer(table);
    const returning =
      !amongStrangers(table) &&
      claimButtons(
        people(table).filter(({ member }) => !held.some((you) => you.member === member)),
        (person) => claim(lookup, person, others()).catch(showError),
      );
    const welcome = way === 'free' && held.length > 0 ? 'another' : way;
    redraw(
      above,
      turnedAway &&
        h('p', { class: 'callout' }, t(amongStrangers(table) ? 'landing.lost.strangers' : `landing.${turnedAway}`)),
      unattended && h('p', { class: 'callout' }, t('landing.unattended')),
      continueButtons(code, held),
      held.length > 1 && button('all', t('landing.continue.all'), () => enter(code, tokens[0], tokens)),
      likelyReturning && returning && [h('h2', null, t('landing.returning')), returning],
      likelyReturning && returning && h('h2', null, t('landing.new')),
      welcome !== 'free' && h('p', null, t(`landing.way.${welcome}`)),
      way === 'full' &&
        held.length === 0 &&
        mayPlayNow &&
        button('now', t('landing.play_now'), playNow, 'primary large'),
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
        button('watch', t('landing.watch'), () => navigate(`/t/${code}?watch`), 'quiet'),
        (unattended || way === 'closed') && button('new-game', t('landing.new_game'), () => navigate('/'), 'quiet'),
      ),
      // Where a newcomer can only ask for a named person's seat, the list is the way in.
      way === 'person' && held.length === 0
        ? seatList(table, sit, true)
        : fold('who', captioned(t('landing.who'), playerNames(table)), ...seatList(table, sit)),
      !likelyReturning && returning && fold('returning', t('landing.returning'), returning),
    );
  }

  if (amongStrangers(lookup.table)) allowsPublicPlay().then((yes) => (mayPlayNow = yes) && draw(lookup));
  main.replaceChildren(h('div', { class: 'panel' }, above, newcomer, below));
  return draw;
}
