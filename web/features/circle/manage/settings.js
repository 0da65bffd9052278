/** What only an organiser can change about the circle itself. */

import { confirmed } from '../../../lib/dialog.js';
import { h } from '../../../lib/dom.js';
import { showError } from '../../../lib/errors.js';
import { t } from '../../../lib/i18n.js';
import { navigate } from '../../../lib/navigation.js';
import { button, choices, note, withNames } from '../../../lib/widgets.js';
import { setAside, timeZone } from '../../../net/circle/memberships.js';
import { savedMemberships } from '../../../net/seats.js';
import { askForText, circleDialog } from '../parts/parts.js';

/** @import { Circle } from '../../../net/circle/circle.js' */

/** @param {Circle} circle */
export function openSettings(circle) {
  const rename = () =>
    askForText({ title: t('circle.retitle'), label: t('circle.title'), value: circle.page.title }, (title) =>
      circle.act({ type: 'configure', title }),
    );
  const draw = () => [
    button('title', t('circle.retitle'), rename),
    choices({
      key: 'closed',
      title: t('circle.closed'),
      values: [false, true],
      value: circle.page.closed,
      label: (closed) => t(`circle.closed.${closed}`),
      choose: (closed) => circle.attempt({ type: 'configure', closed }),
      look: 'list',
    }),
    zoneChoice(circle),
    button('delete', t('circle.delete'), () => deleteCircle(circle).catch(showError), 'danger'),
  ];
  circleDialog(circle, t('circle.more.settings'), () => (circle.may('organise') ? draw() : undefined));
}

/** @param {Circle} circle */
function zoneChoice(circle) {
  const [own, { time_zone }] = [timeZone(), circle.page.settings];
  const adopt = () => circle.attempt({ type: 'configure', time_zone: own });
  return h(
    'div',
    { class: 'stack' },
    note(time_zone ? t('circle.zone', { zone: time_zone }) : t('circle.zone.none')),
    own && own !== time_zone && button('zone', t('circle.zone.use', { zone: own }), adopt),
  );
}

/** @param {Circle} circle */
async function deleteCircle(circle) {
  const text = withNames('circle.delete.about', { title: circle.page.title });
  if (!(await confirmed({ title: t('circle.delete'), text, yes: t('circle.delete.yes') }))) return;
  await circle.api('', { method: 'DELETE' });
  for (const { token } of savedMemberships(circle.code)) setAside(token, { restorable: true });
  navigate('/');
}
