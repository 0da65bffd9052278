import { showError } from '../lib/errors.js';
import { loadTexts, t } from '../lib/i18n.js';
import { toast } from '../lib/toast.js';
import { api } from '../net/api.js';

/**
 * Sends the absent player on turn a notification, and says whether they take any.
 * @param {string} code
 * @param {string | undefined} token
 * @param {string} name theirs
 */
export const nudge = (code, token, name) =>
  Promise.all([api(`tables/${code}/nudge`, { body: {}, token }), loadTexts('app')]).then(
    ([{ subscribed }]) => toast(t(subscribed ? 'push.nudged' : 'push.not_nudged', { name })),
    showError,
  );
