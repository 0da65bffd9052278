/** A club night for the people at this device: checking in, and where they play. It stands in for the main button. */

import { h } from '../../../lib/dom.js';
import { listText, t } from '../../../lib/i18n.js';
import { button, nameText, note, row, withNames } from '../../../lib/widgets.js';
import { mainButton, nameList } from '../parts/parts.js';
import { players, rejoin } from '../parts/sitting.js';
import { choosePartner } from './setup.js';
import { openResult } from './table-tools.js';
import { placeText, teamNames, timeLeft } from './words.js';

/** @import { NightNow } from '../../../protocol.js' */
/** @import { Outlook } from '../../../net/circle/circle.js' */
/** @import { Night } from './night.js' */

/** @param {Night} night */
export function ownPartOf(night) {
  const { circle } = night;
  const acting = players(circle).map(({ member }) => member);
  const people = circle.outlooks.filter(({ member, now }) => acting.includes(member) || now.night?.checked_in);
  const [present, absent] = [true, false].map((is) =>
    people.filter(({ now }) => Boolean(now.night?.checked_in) === is),
  );
  /** @type {(who: Outlook[], leave: boolean) => Promise<unknown>} */
  const checkIn = (who, leave) =>
    night.after(Promise.all(who.map(({ token }) => circle.api('/night/check-in', { token, body: { leave } }))));
  const key = (/** @type {Outlook[]} */ who) => who.map(({ member }) => member).join('-');
  const mayChoose =
    present[0]?.member === circle.me.member && night.page?.format !== 'mixed' && night.page?.rounds.length === 0;
  return [
    h(
      'div',
      { class: 'stack', role: 'status' },
      people.map((who) => who.now.night && place(night, who, who.now.night, people.length > 1)),
    ),
    absent.length > 0 &&
      mainButton(
        `check-in-${key(absent)}`,
        t('club.check_in'),
        absent.map(({ member }) => circle.nameOf(member)),
        () => checkIn(absent, false),
      ),
    row(
      mayChoose && button('partner', t('club.partner'), () => choosePartner(night, circle.me.member)),
      present.map((who) =>
        button(
          `leave-${who.member}`,
          people.length > 1 ? withNames('club.leave.name', { name: circle.nameOf(who.member) }) : t('club.leave'),
          () => checkIn([who], true),
          'quiet',
        ),
      ),
    ),
  ];
}

/**
 * @param {Night} night
 * @param {Outlook} who
 * @param {NightNow} own
 * @param {boolean} isShared
 */
function place(night, { member, token, now }, { checked_in, round, table, has_bye, is_out, ends_at }, isShared) {
  const { circle } = night;
  const name = isShared && h('b', null, nameText(circle.nameOf(member)), ': ');
  if (!table || table.is_over) {
    const pair = night.page?.pairs.find((each) => each.includes(member))?.filter((id) => id !== member) ?? [];
    const text = t(
      is_out
        ? 'club.own.out'
        : has_bye
          ? 'club.own.bye'
          : night.page?.is_complete
            ? 'club.own.complete'
            : 'club.own.waiting',
    );
    const partner =
      pair.length > 0 &&
      !is_out &&
      !night.page?.is_complete &&
      ` ${t('club.own.partner', { names: listText(pair.map(circle.nameOf)) })}`;
    const won = table?.winner !== undefined && [
      t('circle.history.won'),
      ' ',
      nameList(teamNames(table, table.winner, circle.nameOf)),
      '. ',
    ];
    const mayEnter = table?.wooden && (table.winner === undefined || table.entered_by === member);
    const enter =
      table &&
      mayEnter &&
      button(`result-${table.code}-${member}`, t(won ? 'club.result.correct' : 'club.result'), () =>
        openResult(night, { round, table: table.number }, token),
      );
    const isWaiting = night.page?.rounds.at(-1)?.is_over && !night.page.may_start_round && !night.page.is_complete;
    return (
      checked_in &&
      h(
        'div',
        { class: 'callout stack' },
        h('p', null, name, won, text, partner),
        enter,
        isWaiting && note(t('club.own.no_organiser')),
      )
    );
  }
  const { code = '', wooden, number, seats } = table;
  const names = listText(teamNames(table, 1 - (seats.indexOf(member) % 2), circle.nameOf));
  const about = note([
    t(wooden ? 'club.own.wooden' : 'club.own.online', { names }),
    ends_at && ` ${timeLeft(ends_at, now.time)}`,
  ]);
  const go = wooden
    ? button(
        `result-${code}-${member}`,
        t('club.result'),
        () => openResult(night, { round, table: number }, token),
        'primary large',
      )
    : button(`go-${code}-${member}`, t('circle.table.return'), () => rejoin(circle, code), 'primary large');
  return h(
    'div',
    { class: 'stack own-word' },
    h('p', { class: 'own-place' }, name, placeText(table, member, circle.nameOf)),
    about,
    go,
  );
}
