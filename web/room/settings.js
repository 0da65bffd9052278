import { resizeRules, SIZES } from '../lib/house.js';
import { t } from '../lib/i18n.js';
import { choices, note } from '../lib/widgets.js';
import { liveDialog } from './live-dialog.js';

const TURN_SECONDS = [0, 30, 60, 120, 300];

/**
 * The host's settings other than house rules.
 * @param {import('./room.js').Room} room
 */
export function openSettings(room) {
  const resize = (/** @type {number} */ seats) => {
    const { rules, size } = room.view.table;
    room.attempt({ type: 'configure', seats, rules: resizeRules(rules, size, seats) });
  };
  liveDialog(room, t('menu.settings'), ({ table, you }) => {
    if (you?.seat !== table.host) return undefined;
    return [
      table.status === 'lobby' &&
        choices({
          key: 'seats',
          title: t('home.size'),
          values: SIZES,
          value: table.size,
          label: String,
          choose: resize,
        }),
      choices({
        key: 'hints',
        title: t('settings.hints'),
        values: [true, false],
        value: table.hints,
        label: (on) => t(on ? 'common.on' : 'common.off'),
        choose: (hints) => room.attempt({ type: 'configure', hints }),
      }),
      choices({
        key: 'timer',
        title: t('settings.timer'),
        values: [...new Set([...TURN_SECONDS, table.turn_seconds])],
        value: table.turn_seconds,
        label: (count) =>
          count === 0
            ? t('common.off')
            : count % 60
              ? t('settings.seconds', { count })
              : t('settings.minutes', { count: count / 60 }),
        choose: (seconds) => room.attempt({ type: 'configure', turn_seconds: seconds }),
      }),
      note(t('settings.timer.about')),
      choices({
        key: 'public',
        title: t('settings.who'),
        values: [false, true],
        value: table.public,
        label: (open) => t(open ? 'settings.public' : 'settings.private'),
        choose: (open) => room.attempt({ type: 'configure', public: open }),
        look: 'list',
      }),
    ];
  });
}
