import { showError } from '../../lib/errors.js';
import { needTexts, t } from '../../lib/i18n.js';
import { toast } from '../../lib/toast.js';
import { api } from '../../net/api.js';

needTexts('notifications');

/**
 * Sends the absent player on turn a notification, and says whether it went out.
 * @param {string} code
 * @param {string | undefined} token
 * @param {string} name theirs
 */
export const nudge = (code, token, name) =>
  api(`tables/${code}/nudge`, { body: {}, token }).then(
    ({ subscribed, sent }) =>
      toast(t(sent ? 'push.nudged' : subscribed ? 'push.nudge_not_sent' : 'push.not_nudged', { name })),
    showError,
  );
