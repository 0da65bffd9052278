/** What a table is for. What a player may do there is not worked out from this: their view says. */

/** @typedef {Pick<import('../protocol.js').TableView, 'kind'>} Table */

/** @param {Table} table */
export const amongStrangers = ({ kind }) => kind === 'strangers';

/** A turn of a finished game is being tried again. @param {Table} table */
export const isPractice = ({ kind }) => kind === 'practice';

/** A circle has fixed the seats and the settings. @param {Table} table */
export const seatsAreGiven = ({ kind }) => kind === 'round';

/** Only these tables play several games that count. @param {Table} table */
export const keepsScore = ({ kind = 'friends' }) => kind === 'friends';
