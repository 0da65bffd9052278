/** What the person behind a view may do. */

/** @import { View } from '../protocol.js' */

/**
 * Whether they act as host now, which a deputy does too.
 * @param {View} view
 */
export const isHost = ({ table, you }) => you !== undefined && you.seat === table.host;
