/** Dates and times, in the reader's language and this device's time zone. */

import { language, t } from './i18n.js';

/**
 * @param {number} time
 * @param {Intl.DateTimeFormatOptions} options
 */
function format(time, options) {
  const moment = new Date(time);
  const locale = navigator.languages.find((tag) => tag.split('-')[0] === language()) ?? language();
  // Chrome has no Azerbaijani months, and writes "M12" or English. German's digits are in the same order.
  const hasMonths =
    Intl.DateTimeFormat.supportedLocalesOf(locale).length > 0 &&
    !/\d/.test(moment.toLocaleDateString(locale, { month: 'long' }));
  if (hasMonths) return moment.toLocaleString(locale, options);
  const { weekday, ...rest } = options;
  const digits = moment.toLocaleString('de', { ...rest, day: '2-digit', month: '2-digit', year: 'numeric' });
  return weekday ? `${t('date.weekdays').split(',')[moment.getDay()]}, ${digits}` : digits;
}

/** @param {number} time */
export const dayText = (time) => format(time, { day: 'numeric', month: 'short', year: 'numeric' });

/** "Today" or "Yesterday", or else the date. @param {number} time */
export function recentDayText(time) {
  const yesterday = new Date();
  yesterday.setDate(yesterday.getDate() - 1);
  const isOn = (/** @type {Date} */ day) => day.toDateString() === new Date(time).toDateString();
  return isOn(new Date()) ? t('date.today') : isOn(yesterday) ? t('date.yesterday') : dayText(time);
}

/** @param {number} time */
export const momentText = (time) =>
  format(time, { weekday: 'long', day: 'numeric', month: 'long', hour: 'numeric', minute: '2-digit' });
