/** Banners for what the players must agree on: ending the game, and taking a move back. */

import { t } from '../../lib/i18n.js';
import { withNames } from '../../lib/widgets.js';
import { namesAt, personAt, personName, playersHere } from '../roles.js';
import { addressee, banner, commandButton, passiveBanner } from './banner.js';

/** @import { Room } from '../room.js' */

/** @param {Room} room */
export function endBanner(room) {
  const { table } = room.view;
  const players = playersHere(room);
  if (!table.end_proposal || players.length === 0) return undefined;
  const { missing } = table.end_proposal;
  const undecided = players.find(({ view }) => !view.you?.seats.some((seat) => view.table.end_votes.includes(seat)));
  const voter = undecided ?? players[0];
  const vote = (/** @type {string} */ label, /** @type {boolean} */ agree) =>
    commandButton(voter, label, { type: 'vote_end', agree });
  const playOn = vote(t('banner.end.no'), false);
  const names = namesAt(table, missing);
  if (undecided || missing.length === 0) {
    const others = missing.filter((seat) => personAt(room, seat) !== voter);
    const text = [
      addressee(room, voter),
      withNames('banner.end', { names: namesAt(table, table.end_votes) }),
      ' ',
      others.length > 0 && withNames('banner.end.missing', { names: namesAt(table, others) }),
    ];
    return banner(text, playOn, vote(t('banner.end.yes'), true));
  }
  return missing.every((seat) => table.seats[seat].absent)
    ? banner(withNames('banner.end.absent', { names }), playOn, vote(t('banner.end.without'), true))
    : passiveBanner(withNames('banner.end.waiting', { names }), playOn);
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
      commandButton(opponent, t('banner.no'), { type: 'answer_take_back', accept: false }),
    );
  }
  const asker = personAt(room, seat);
  if (!asker) return passiveBanner(asking);
  return passiveBanner(
    withNames('banner.take_back.waiting', { names: namesAt(table, missing) }),
    commandButton(asker, t('banner.withdraw'), { type: 'answer_take_back', accept: false }),
  );
}
