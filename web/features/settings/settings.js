/** The host's settings other than house rules. */

import { h } from '../../lib/dom.js';
import { showError } from '../../lib/errors.js';
import { resizeRules, SIZES } from '../../lib/house.js';
import { duration, needTexts, t } from '../../lib/i18n.js';
import { needStyles } from '../../lib/styles.js';
import { toast } from '../../lib/toast.js';
import { choices, fold, note } from '../../lib/widgets.js';
import { getConfig } from '../../net/api.js';
import { hostHere, mayArrange } from '../../net/room/roles.js';
import { form, textField } from '../../ui/form.js';
import { liveDialog } from '../../ui/live-dialog.js';

/** @import { Person } from '../../net/room/people.js' */
/** @import { Room } from '../../net/room/room.js' */

needStyles(import.meta.url, 'settings.css');
needTexts('lobby');

const TURN_SECONDS = [0, 30, 60, 120, 300];
const PACES = /** @type {const} */ (['slow', 'normal', 'fast']);

/** @param {Room} room */
export async function openSettings(room) {
  const config = await getConfig().catch(() => undefined);
  const draw = () => {
    const host = hostHere(room);
    if (!host || !mayArrange(host.view)) return undefined;
    return [
      h('div', { class: 'settings' }, sizeChoice(host), playSettings(host)),
      fold('settings-entry', t('settings.entry'), entrySettings(host, config?.public_play !== false)),
    ];
  };
  liveDialog(room, t('menu.settings'), draw, fold('settings-call', t('settings.call.title'), callLinkForm(room)));
}

/**
 * @param {string} key
 * @param {string} title
 * @param {boolean} value
 * @param {(on: boolean) => unknown} choose
 */
const onOff = (key, title, value, choose) =>
  choices({ key, title, values: [true, false], value, label: (on) => t(on ? 'common.on' : 'common.off'), choose });

/** @param {Person} host */
function sizeChoice(host) {
  const { table } = host.view;
  const resize = async (/** @type {number} */ seats) => {
    const config = await getConfig().catch(showError);
    const { rules, size } = host.view.table;
    if (config)
      await host.attempt({ type: 'configure', seats, rules: resizeRules(rules, size, seats, config.team_choices) });
  };
  return (
    table.status === 'lobby' &&
    choices({
      key: 'seats',
      title: t('settings.seats'),
      values: SIZES,
      value: table.size,
      label: String,
      choose: resize,
    })
  );
}

/** @param {Person} host */
const playSettings = ({ view: { table }, attempt }) => [
  choices({
    key: 'pace',
    title: t('settings.pace'),
    values: PACES,
    value: table.pace,
    label: (pace) => t(`pace.${pace}`),
    choose: (pace) => attempt({ type: 'set_options', pace }),
  }),
  onOff('hints', t('settings.hints'), table.hints, (hints) => attempt({ type: 'configure', hints })),
  onOff('chances', t('settings.chances'), table.show_chances, (on) =>
    attempt({ type: 'set_options', show_chances: on }),
  ),
  onOff('take-backs', t('settings.take_backs'), table.take_backs, (on) =>
    attempt({ type: 'set_options', take_backs: on }),
  ),
  choices({
    key: 'timer',
    title: t('settings.timer'),
    values: [...new Set([...TURN_SECONDS, table.turn_seconds])],
    value: table.turn_seconds,
    label: (seconds) => (seconds === 0 ? t('common.off') : duration(seconds)),
    choose: (seconds) => attempt({ type: 'configure', turn_seconds: seconds }),
  }),
  table.turn_seconds > 0 && note(t('settings.timer.about')),
];

/** @param {Person} host @param {boolean} mayBePublic */
const entrySettings = ({ view: { table }, attempt }, mayBePublic) => [
  mayBePublic &&
    choices({
      key: 'public',
      title: t('settings.who'),
      values: [false, true],
      value: table.public,
      label: (listed) => t(listed ? 'settings.public' : 'settings.private'),
      choose: (listed) => attempt({ type: 'configure', public: listed }),
      look: 'list',
    }),
  choices({
    key: 'closed',
    title: t('settings.newcomers'),
    values: [false, true],
    value: table.closed,
    label: (closed) => t(closed ? 'settings.closed' : 'settings.open'),
    choose: (closed) => attempt({ type: 'set_options', closed }),
    look: 'list',
  }),
  table.status === 'lobby' &&
    onOff('two-colours', t('settings.two_colours'), table.two_colours, (on) =>
      attempt({ type: 'set_options', two_colours: on }),
    ),
];

/**
 * An invitation to a call is often pasted whole, or its address typed without `https://`.
 * @param {string} text
 */
const linkIn = (text) =>
  text.match(/https:\/\/[^\s<>"]*[^\s<>".,;!)]/i)?.[0] ??
  (/^[\w-]+(\.[\w-]+)+(\/\S*)?$/.test(text) ? `https://${text}` : text);

/** @param {Room} room */
function callLinkForm(room) {
  const field = textField(t('settings.call'), {
    value: room.view.table.call_link,
    inputmode: 'url',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
  });
  const submit = () =>
    field.submit(async (text) => {
      await hostHere(room)?.send({ type: 'set_options', call_link: linkIn(text) });
      toast(t(text ? 'settings.call.saved' : 'settings.call.removed'));
    });
  field.input.after(h('button', { class: 'button' }, t('common.save')));
  return form(submit, field.element, note(t('settings.call.about')));
}
