/** Starting and ending seasons, and switching the ladder on. */

import { openDialog } from '../../../lib/dialog.js';
import { h } from '../../../lib/dom.js';
import { needTexts, t } from '../../../lib/i18n.js';
import { button, choices, list, nameText, note, row, withNames } from '../../../lib/widgets.js';
import { form, textField } from '../../../ui/form.js';
import { askForText, askingButton, circleDialog, fieldValues, seasonDates } from '../parts/parts.js';

/** @import { Circle } from '../../../net/circle/circle.js' */

needTexts('club');

/** @param {Circle} circle */
export function openSeasons(circle) {
  const draw = () => [
    note(t('season.about')),
    Boolean(circle.page.seasons?.length) &&
      list((circle.page.seasons ?? []).map((season) => seasonLine(circle, season))),
    button('new-season', t('season.start'), () => openNewSeason(circle), 'primary'),
    choices({
      key: 'ladder',
      title: t('circle.view.ladder'),
      values: [false, true],
      value: Boolean(circle.page.settings.ladder),
      label: (on) => t(on ? 'ladder.on' : 'ladder.off'),
      choose: (ladder) => circle.attempt({ type: 'configure', ladder }),
      look: 'list',
    }),
    note(t('circle.ladder.about')),
  ];
  circleDialog(circle, t('circle.more.seasons'), () => (circle.may('organise') ? draw() : undefined));
}

/**
 * @param {Circle} circle
 * @param {import('../../../protocol.js').Season} season
 */
function seasonLine(circle, { id: season, name, from, to }) {
  const rename = () =>
    askForText({ title: t('season.rename'), label: t('season.name'), value: name }, (name) =>
      circle.act({ type: 'rename_season', season, name }),
    );
  /** @param {'end' | 'remove'} what */
  const asking = (what) =>
    askingButton(`${what}-${season}`, `season.${what}`, () => circle.attempt({ type: `${what}_season`, season }), {
      text: withNames(`season.${what}.about`, { name }),
    });
  return [
    h('h3', null, nameText(name)),
    seasonDates({ from, to }),
    row(to === undefined && asking('end'), button(`rename-${season}`, t('season.rename'), rename), asking('remove')),
  ];
}

/** @param {Circle} circle */
function openNewSeason(circle) {
  const [today] = fieldValues(new Date(circle.page.now.time));
  const name = textField(t('season.name'), { autocomplete: 'off', required: true });
  const day = textField(t('season.from'), { type: 'date', value: today, max: today, required: true });
  const underWay = circle.page.seasons?.find(({ to }) => to === undefined);
  // Today's games so far are the old season's last, if there is one.
  const from = () =>
    underWay && day.input.value === today ? undefined : Math.max(0, new Date(`${day.input.value}T00:00`).getTime());
  const start = () =>
    name.submit((typed) => circle.act({ type: 'start_season', name: typed, from: from() }).then(dialog.close));
  const content = form(
    start,
    name.element,
    day.element,
    underWay && note(withNames('season.start.ends', { name: underWay.name })),
    h('button', { class: 'button primary large' }, t('season.start')),
  );
  const dialog = openDialog({ title: t('season.start'), content });
}
