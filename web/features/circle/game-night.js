/** The next game night: one instant, which each member sees in their own time zone. */

import { dayText, momentText } from '../../lib/dates.js';
import { confirmed, openDialog } from '../../lib/dialog.js';
import { h, redraw } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { button, localChoices, note, panel, row } from '../../lib/widgets.js';
import { timeZone } from '../../net/circle/memberships.js';
import { fileLink } from '../../ui/download.js';
import { form, textField } from '../../ui/form.js';
import { linkBox, linkTo } from '../../ui/share.js';
import { fieldValues } from './parts/parts.js';

/** @import { Circle } from '../../net/circle/circle.js' */

const USUAL_HOUR = 19;
/** A night further off than this may have the wrong year. */
const USUAL_NOTICE_MS = 120 * 24 * 60 * 60 * 1000;
const FURTHEST_MS = 400 * 24 * 60 * 60 * 1000;

/** @param {Circle} circle */
export function gameNightPanel(circle) {
  const content = h('div', { class: 'stack' });
  const element = panel(t('circle.night'), content);
  const change = (/** @type {string} */ label) => button('night', label, () => openNightDialog(circle));
  circle.watch(() => {
    const at = circle.page.settings.next_night;
    if (!at) return redraw(content, row(change(t('circle.night.set'))));
    const time = h('time', { class: 'night', datetime: new Date(at).toISOString() }, momentText(at));
    // With `download`, a phone would not offer its calendar. In this tab, a failure would replace the page.
    const calendar = fileLink(t('circle.night.calendar'), `circles/${circle.code}/night.ics`, 'night.ics', {
      target: '_blank',
    });
    const { weekly } = circle.page.settings;
    const about = note([weekly && `${t('circle.night.weekly.true')}. `, t('circle.night.local')]);
    const subscribe = button('subscribe', t('circle.night.subscribe'), () => openSubscription(circle.code));
    redraw(content, h('div', null, time, about), row(weekly ? subscribe : calendar, change(t('seat.change'))));
  });
  return element;
}

/** @param {string} code of the circle */
async function openSubscription(code) {
  const address = await linkTo(`/api/circles/${code}/calendar.ics`);
  const open = h(
    'a',
    { class: 'button primary large', href: address.replace(/^https?/, 'webcal') },
    t('circle.night.calendar'),
  );
  const content = [
    h('p', null, t('circle.night.subscribe.about')),
    open,
    note(t('circle.night.subscribe.paste')),
    linkBox(address, true),
  ];
  openDialog({ title: t('circle.night.subscribe'), content });
}

/**
 * The same time by the clock, also where summer time begins or ends that week.
 * @param {number} time
 */
function weekAfter(time) {
  const moment = new Date(time);
  moment.setDate(moment.getDate() + 7);
  return moment;
}

/** @param {Circle} circle */
function openNightDialog(circle) {
  const at = circle.page.settings.next_night;
  const values = fieldValues(at ? new Date(at) : weekAfter(new Date().setHours(USUAL_HOUR, 0, 0, 0)));
  const day = textField(t('circle.night.day'), { type: 'date', value: values[0], required: true });
  const time = textField(t('circle.night.time'), { type: 'time', value: values[1], required: true });
  let weekly = Boolean(circle.page.settings.weekly);
  // A weekly night keeps its time through the year only if the circle has a time zone.
  const zone = () =>
    weekly && !circle.page.settings.time_zone && circle.may('organise') ? { time_zone: timeZone() } : {};
  const set = (/** @type {number} */ next_night) =>
    circle.act({ type: 'configure', next_night, weekly, ...zone() }).then(dialog.close);

  async function keep() {
    const chosen = new Date(`${day.input.value}T${time.input.value}`).getTime();
    const { time: now } = circle.page.now;
    const year = Number(day.input.value.split('-')[0]);
    const question = {
      title: t('circle.night'),
      text: t('circle.night.far', { day: dayText(chosen || now) }),
      yes: t('common.save'),
      look: 'primary',
    };
    if (chosen > now && chosen < now + FURTHEST_MS)
      return (chosen < now + USUAL_NOTICE_MS || (await confirmed(question))) && set(chosen);
    day.complain(year === new Date(now).getFullYear() ? t('circle.night.past') : t('circle.night.year', { year }));
  }
  const content = form(
    () => day.submit(keep),
    note([t('circle.night.about'), weekly && ` ${t('circle.night.every_week')}`]),
    day.element,
    time.element,
    localChoices({
      key: 'weekly',
      title: t('circle.night.weekly'),
      values: [false, true],
      value: weekly,
      label: (each) => t(`circle.night.weekly.${each}`),
      choose: (each) => (weekly = each),
    }),
    h('button', { class: 'button primary large' }, t('common.save')),
    at &&
      row(
        button('later', t(weekly ? 'circle.night.skip' : 'circle.night.later'), () =>
          day.submit(() => set(weekAfter(at).getTime())),
        ),
        button('cancel', t(weekly ? 'circle.night.stop' : 'circle.night.cancel'), () => day.submit(() => set(0))),
      ),
  );
  const dialog = openDialog({ title: t('circle.night'), content });
}
