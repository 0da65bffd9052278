/** Who played each turn of a recorded game. A seat may pass from a person to a bot, or to someone else. */
import { listText, needTexts, t } from '../../lib/i18n.js';
import { nameKey } from '../../lib/names.js';

/** @import { GameRecord, RecordedPlayer, RecordedSeat, TableView } from '../../protocol.js' */

needTexts('result');

/** Whoever sat in a seat that never had a turn. @param {GameRecord} record @param {number} seat @returns {RecordedPlayer} */
const sitterOf = ({ credited = [], seats }, seat) =>
  credited.find((player) => player.seat === seat) ?? { ...seats[seat], seat, stand_in: false };

/** Everyone who played, by seat. @param {GameRecord} record */
export const playersOf = (record) =>
  record.seats.flatMap((_, seat) => {
    const played = record.players.filter((player) => player.seat === seat);
    return played.length > 0 ? played : [sitterOf(record, seat)];
  });

/**
 * Who plays a seat's next turn, counting from this one; or who played its last.
 * @param {GameRecord} record
 * @param {number} seat
 * @param {number} turn an index of `turns`
 * @returns {RecordedPlayer}
 */
export function playerAt(record, seat, turn) {
  const byTurn = record.turn_details.map(({ player }) => record.players[player]);
  const order = [...byTurn.slice(turn), ...byTurn.slice(0, turn).reverse()];
  return order.find((player) => player.seat === seat) ?? sitterOf(record, seat);
}

/** A name that says so if it is a bot's. @param {RecordedPlayer} player */
export const creditName = ({ name, kind, stand_in }) =>
  stand_in ? t('credit.stand_in', { name }) : kind === 'bot' ? t('credit.bot', { name }) : name;

/** @typedef {Pick<GameRecord, 'credited' | 'players' | 'seats' | 'seat_teams' | 'winner'>} Credits */

/**
 * One person is the same player in both their colours, but their stand-in is another.
 * @param {RecordedPlayer} one
 * @param {RecordedPlayer} other
 */
export const isSamePlayer = (one, other) =>
  one.member === other.member &&
  one.stand_in === other.stand_in &&
  (one.member !== undefined || (one.seat === other.seat && one.name === other.name));

/**
 * A player's name, with their colour if someone else in the game has that name too.
 * @param {Credits} record
 * @param {RecordedPlayer} player
 */
export function distinctName({ credited = [], players, seats }, player) {
  const name = creditName(player);
  const isNamesake = (/** @type {RecordedPlayer} */ other) =>
    !isSamePlayer(player, other) && nameKey(creditName(other)) === nameKey(name);
  return [...credited, ...players].some(isNamesake) ? `${name} (${t(`colour.${seats[player.seat].colour}`)})` : name;
}

/** Those whom the server credits with the win. @param {Credits} record */
export const winnersOf = ({ credited = [], seat_teams, winner }) =>
  credited.filter(({ seat }) => seat_teams[seat] === winner);

/** "Ann and Cy win!" @param {Credits} record */
export function winnersText(record) {
  const names = winnersOf(record).map((player) => distinctName(record, player));
  return t('result.winners', { names: listText(names), count: names.length });
}

/**
 * As much of a table as the board and the words read.
 * @param {(Pick<RecordedSeat, 'name' | 'colour'> & Partial<RecordedPlayer>)[]} players by seat
 * @param {number[]} seatTeams
 */
export function tableOf(players, seatTeams) {
  const [size, teams] = [players.length, new Set(seatTeams).size];
  const seats = players.map(({ name, colour, kind, member }, seat) => ({
    name,
    colour,
    kind,
    member,
    team: seatTeams[seat],
  }));
  const team_seats = Array.from({ length: teams }, (_, team) =>
    [...seatTeams.keys()].filter((seat) => seatTeams[seat] === team),
  );
  return /** @type {TableView} */ (/** @type {unknown} */ ({ size, teams, team_seats, seats: { ...seats } }));
}

/** The table of those who are credited with the game, which its teams are named by. @param {GameRecord} record */
export function creditedTable({ credited = [], players, seats, seat_teams }) {
  const hasPlayed = (/** @type {RecordedPlayer} */ { member }, /** @type {number} */ seat) =>
    member !== undefined && players.some((player) => player.seat === seat && player.member === member);
  const holderOf = (/** @type {number} */ seat) =>
    credited.find((it) => it.seat === seat) ??
    // A second colour has no entry of its own.
    credited.find((it) => seat_teams[it.seat] === seat_teams[seat] && hasPlayed(it, seat));
  return tableOf(
    seats.map((sitter, seat) => ({ ...sitter, ...holderOf(seat) })),
    seat_teams,
  );
}

/** Who sits where, at one turn. @param {GameRecord} record @param {number} turn an index of `turns` */
export const tableAt = (record, turn) => ({
  ...tableOf(
    record.seats.map(({ colour }, seat) => ({ colour, name: creditName(playerAt(record, seat, turn)) })),
    record.seat_teams,
  ),
  powers: record.powers ?? {},
});
