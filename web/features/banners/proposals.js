/** Banners for what the players must agree on: ending the game, and taking a move back. */

import { needTexts, t } from '../../lib/i18n.js';
import { button, withNames } from '../../lib/widgets.js';
import { namesAt, personAt, personName, playersHere } from '../../net/room/roles.js';
import { addressee, banner, commandButton, passiveBanner } from '../../ui/banner.js';

/** @import { Room } from '../../net/room/room.js' */

needTexts('banners');

/** @param {Room} room */
export function endBanner(room) {
  const { table } = room.view;
  const players = playersHere(room);
  if (!table.end_proposal || players.length === 0) return undefined;
  const { missing } = table.end_proposal;
  const undecided = players.find(({ view }) => !view.you?.seats.some((seat) => view.table.end_votes.includes(seat)));
  const voter = undecided ?? players.find(({ view }) => !view.you?.provisional) ?? players[0];
  const playOn = commandButton(voter, t('banner.end.no'), { type: 'vote_end', agree: false });
  const agree = commandButton(voter, t('banner.end.yes'), { type: 'agree_to_end' });
  if (undecided) {
    const others = missing.filter((seat) => personAt(room, seat) !== voter);
    const text = [
      addressee(room, voter),
      withNames('banner.end', { names: namesAt(table, table.end_votes) }),
      ' ',
      others.length > 0 && withNames('banner.end.missing', { names: namesAt(table, others) }),
    ];
    return banner(text, playOn, agree);
  }
  // The last who had yet to answer has left, which ends no game by itself.
  if (missing.length === 0) return banner(t('banner.end.nobody_missing'), playOn, agree);
  const names = namesAt(table, missing);
  if (!missing.every((seat) => table.seats[seat].absent))
    return passiveBanner(withNames('banner.end.waiting', { names }), playOn);
  const away = withNames('banner.end.absent', { names });
  if (voter.view.you?.provisional) return passiveBanner([away, ' ', t('banner.end.provisional')], playOn);
  const passOver = () => room.open.endGameWithout(voter, missing);
  const key = ['without', voter.view.you?.member, ...missing].join('-');
  return banner(away, playOn, button(key, t('banner.end.without'), passOver));
}

/** @param {Room} room */
export function takeBackBanner(room) {
  const { table } = room.view;
  if (!table.take_back) return undefined;
  const { seat, missing, new_card: newCard } = table.take_back;
  const asking = withNames('banner.take_back', { name: personName(table, seat) });
  const [opponent] = missing.flatMap((each) => personAt(room, each) ?? []);
  if (opponent) {
    return banner(
      [addressee(room, opponent), asking, newCard && ` ${t('banner.take_back.new_card')}`],
      commandButton(opponent, t('banner.take_back.yes'), { type: 'answer_take_back', accept: true }),
      commandButton(opponent, t('banner.no'), { type: 'answer_take_back', accept: false }, 'quiet'),
    );
  }
  const asker = personAt(room, seat);
  if (!asker) return passiveBanner(asking);
  const present = missing.filter((each) => !table.seats[each].absent && !table.seats[each].stand_in);
  // With nobody left to ask, the server's answer is on its way.
  if (present.length === 0) return undefined;
  return passiveBanner(
    withNames('banner.take_back.waiting', { names: namesAt(table, present) }),
    commandButton(asker, t('banner.withdraw'), { type: 'answer_take_back', accept: false }),
  );
}
