import { hasText, t } from './i18n.js';
import { toast } from './toast.js';

/** @typedef {{code?: string, reason?: string, message?: string}} Failure */

/**
 * A refusal or a failure, in the reader's language.
 * @param {unknown} error
 */
export function errorText(error) {
  const { code, reason, message } = /** @type {Failure} */ (error ?? {});
  const key = [`reason.${reason}`, `error.${code}`].find(hasText);
  if (key) return t(key);
  // A newer server's code has only its English sentence.
  return typeof code === 'string' && message ? message : t('error.offline');
}

/** @param {unknown} error */
export const showError = (error) => toast(errorText(error));
