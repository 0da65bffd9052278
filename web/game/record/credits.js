/** Who played each turn of a recorded game. A seat may pass from a person to a bot, or to someone else. */
import { needTexts, t } from '../../lib/i18n.js';

/** @import { GameRecord, RecordedPlayer, RecordedSeat, TableView } from '../../protocol.js' */

needTexts('result');

/** Everyone who played, by seat; for a seat that never had a turn, whoever sat there. @param {GameRecord} record */
export const playersOf = ({ seats, players }) =>
  seats.flatMap(({ name, kind }, seat) => {
    const played = players.filter((player) => player.seat === seat);
    return played.length > 0 ? played : [{ seat, name, kind, stand_in: false }];
  });

/**
 * Who plays a seat's next turn, counting from this one; or who played its last.
 * @param {GameRecord} record
 * @param {number} seat
 * @param {number} turn an index of `turns`
 * @returns {RecordedPlayer}
 */
export function playerAt({ seats, players, turn_details }, seat, turn) {
  const byTurn = turn_details.map(({ player }) => players[player]);
  const order = [...byTurn.slice(turn), ...byTurn.slice(0, turn).reverse()];
  return order.find((player) => player.seat === seat) ?? { ...seats[seat], seat, stand_in: false };
}

/** A name that says so if it is a bot's. @param {RecordedPlayer} player */
export const creditName = ({ name, kind, stand_in }) =>
  stand_in ? t('credit.stand_in', { name }) : kind === 'bot' ? t('credit.bot', { name }) : name;

/**
 * As much of a table as the board and the words read.
 * @param {Pick<RecordedSeat, 'name' | 'colour'>[]} players by seat
 * @param {number[]} seatTeams
 */
export function tableOf(players, seatTeams) {
  const [size, teams] = [players.length, new Set(seatTeams).size];
  const seats = players.map(({ name, colour }, seat) => ({ name, colour, team: seatTeams[seat] }));
  const team_seats = Array.from({ length: teams }, (_, team) =>
    [...seatTeams.keys()].filter((seat) => seatTeams[seat] === team),
  );
  return /** @type {TableView} */ (/** @type {unknown} */ ({ size, teams, team_seats, seats: { ...seats } }));
}

/** Who sits where, at one turn. @param {GameRecord} record @param {number} turn an index of `turns` */
export const tableAt = (record, turn) =>
  tableOf(
    record.seats.map(({ colour }, seat) => ({ colour, name: creditName(playerAt(record, seat, turn)) })),
    record.seat_teams,
  );
