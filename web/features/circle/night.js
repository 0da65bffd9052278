/** The next game night: one instant, which each member sees in their own time zone. */

import { momentText } from '../../lib/dates.js';
import { openDialog } from '../../lib/dialog.js';
import { h, redraw } from '../../lib/dom.js';
import { t } from '../../lib/i18n.js';
import { button, note, panel, row } from '../../lib/widgets.js';
import { fileLink } from '../../ui/download.js';
import { form, textField } from '../../ui/form.js';

/** @import { Circle } from '../../net/circle/circle.js' */

const USUAL_HOUR = 19;

/** @param {Circle} circle */
export function nightPanel(circle) {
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
    redraw(content, h('div', null, time, note(t('circle.night.local'))), row(calendar, change(t('seat.change'))));
  });
  return element;
}

/**
 * The values of a date field and a time field for this moment, by this device's clock.
 * @param {Date} moment
 */
const fieldValues = (moment) =>
  new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).split('T');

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
  const set = (/** @type {number} */ next_night) => circle.act({ type: 'configure', next_night }).then(dialog.close);

  async function keep() {
    const chosen = new Date(`${day.input.value}T${time.input.value}`).getTime();
    return chosen > circle.page.now.time ? set(chosen) : day.complain(t('circle.night.past'));
  }
  const content = form(
    () => day.submit(keep),
    note(t('circle.night.about')),
    day.element,
    time.element,
    h('button', { class: 'button primary large' }, t('common.save')),
    at &&
      row(
        button('later', t('circle.night.later'), () => day.submit(() => set(weekAfter(at).getTime()))),
        button('cancel', t('circle.night.cancel'), () => day.submit(() => set(0))),
      ),
  );
  const dialog = openDialog({ title: t('circle.night'), content });
}
