/** The features that a button at a table can open. Each loads when it is first used. */

import { showError } from '../../lib/errors.js';
import { whenLoaded } from '../../lib/loading.js';

/** @import { Openers, Room } from '../../net/room/room.js' */

/**
 * @param {() => Room} room a function, because the room holds these
 * @returns {Openers}
 */
export const openers = (room) => ({
  rules: () => whenLoaded(import('../../game/words/rules-card.js'), (it) => it.openRulesCard(room().view.table)),
  menu: () => whenLoaded(import('../../features/menu/menu.js'), (it) => it.openMenu(room())),
  preferences: () => whenLoaded(import('../../features/preferences/dialog.js'), (it) => it.openPreferences(room())),
  settings: () => whenLoaded(import('../../features/settings/settings.js'), (it) => it.openSettings(room())),
  seat: (seat) => whenLoaded(import('../../features/seats/seat-dialog.js'), (it) => it.openSeat(room(), seat)),
  addPlayer: () => whenLoaded(import('../../features/joining/add-player.js'), (it) => it.openAddPlayer(room())),
  leave: (person) => whenLoaded(import('../../features/seats/own-tools.js'), (it) => it.confirmLeaving(room(), person)),
  endGame: (person) => whenLoaded(import('../../features/end-game/end-game.js'), (it) => it.proposeEnd(room(), person)),
  endGameWithout: (person, seats) =>
    whenLoaded(import('../../features/end-game/end-game.js'), (it) => it.endWithout(room(), person, seats)),
  muteOrReport: () => whenLoaded(import('../../features/chat/mute-or-report.js'), (it) => it.openMuteOrReport(room())),
  notifications: () =>
    whenLoaded(import('../../features/notifications/dialog.js'), (it) =>
      it.openNotifications((push) => push.followTable(room())),
    ),
  fairDeal: (game) =>
    whenLoaded(import('../../features/fair-deal/fair-deal.js'), (it) =>
      game ? it.openFairDealOf(room(), game).catch(showError) : it.openFairDeal(room()),
    ),
  records: () => whenLoaded(import('../../features/result/records.js'), (it) => it.openRecords(room())),
  review: (game) =>
    whenLoaded(import('../../features/review/review.js'), (it) => it.openReview(room(), game).catch(showError)),
  replay: (game) =>
    whenLoaded(import('../../features/replay/dialog.js'), (it) => it.openReplay(room(), game).catch(showError)),
  keepGroup: () => whenLoaded(import('../../features/circle/new-circle.js'), (it) => it.openKeepGroup(room())),
  partners: () => whenLoaded(import('../../features/circle/at-table.js'), (it) => it.openTeams(room())),
  circleTable: (circle, person) =>
    whenLoaded(import('../../features/circle/new-table.js'), (it) =>
      it.openNewTable(room(), circle, person).catch(showError),
    ),
  strangersTable: (name) =>
    whenLoaded(import('../../features/strangers/play-again.js'), (it) => it.playAgain(room().view.table, name)),
});
