/** The table's rule sheet, for its host to change and for anyone to read. */

import { showError } from '../../lib/errors.js';
import { needTexts, t } from '../../lib/i18n.js';
import { allSeats } from '../../lib/players.js';
import { note } from '../../lib/widgets.js';
import { mayArrange } from '../../net/room/roles.js';
import { openEditor } from '../../sheet/editor.js';
import { openSheet } from '../../sheet/hand-on.js';
import { playsSeveralColours } from '../../ui/seated-people.js';
import { chooseRules } from './choose-rules.js';

/** @import { Room } from '../../net/room/room.js' */

needTexts('lobby');

/** @param {Room} room */
export function changeRules(room) {
  function now() {
    const { table } = room.view;
    const anyTwoColours = allSeats(table).some((seat) => playsSeveralColours(table, seat));
    const teamsNote = anyTwoColours && note(t('lobby.teams.two_colours'));
    const sheet = {
      rules: table.rules,
      size: table.size,
      teams: table.team_choices,
      teamsNote,
      isLocked: table.rules_locked,
    };
    return mayArrange(room.view) ? sheet : undefined;
  }
  const about = Boolean(room.view.table.in_circle) && t('sheet.only_here');
  return openEditor({ now, about, keep: (rules) => chooseRules(room, rules), watch: room.watch }).catch(showError);
}

/** @param {Room} room */
export const showRules = ({ view: { table } }) => openSheet(table).catch(showError);
