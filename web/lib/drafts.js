/** Keeps half-typed text while the screen is built anew, for another language or after an upgrade. */

import { tabState, updateTabState } from './navigation.js';

/** Call it just before the screen goes. */
export function saveDrafts() {
  const fields = [...document.querySelectorAll('input')].filter(({ dataset }) => dataset.draft);
  const typed = fields.filter(({ value, defaultValue }) => value !== defaultValue);
  const drafts = Object.fromEntries(typed.map(({ dataset, value }) => [dataset.draft, value]));
  updateTabState({ drafts: { ...tabState().drafts, ...drafts } });
}

/**
 * Gives a new field the text that the one before it had, and marks it for `saveDrafts`.
 * @param {HTMLInputElement} input
 * @param {string} key
 */
export function restoreDraft(input, key) {
  const { [key]: draft, ...others } = tabState().drafts ?? {};
  input.dataset.draft = key;
  if (draft === undefined) return;
  input.value = draft;
  updateTabState({ drafts: others });
}
