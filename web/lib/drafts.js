/** Keeps half-typed text while the screen is built anew, for another language or after an upgrade. */

import { tabState, updateTabState } from './navigation.js';

/** The fields whose text has changed since they were drawn. */
export const typedFields = () =>
  [...document.querySelectorAll('input')].filter(({ value, defaultValue }) => value !== defaultValue);

/** Call it just before the screen goes. */
export function saveDrafts() {
  const typed = typedFields().filter(({ dataset }) => dataset.draft);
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
