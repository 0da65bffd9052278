/** The tables among strangers to which Play now must not take this device back. */

import { load, save } from '../lib/storage.js';

const MOST_AVOIDED = 10;
const AVOIDED_MS = 24 * 60 * 60 * 1000;

const entries = () =>
  load('avoided', /** @type {{code: string, at: number}[]} */ ([])).filter(
    (entry) => typeof entry?.code === 'string' && Date.now() - entry.at < AVOIDED_MS,
  );

export const avoidedTables = () => entries().map(({ code }) => code);

/** @param {string} code */
export const avoidTable = (code) =>
  save(
    'avoided',
    [{ code, at: Date.now() }, ...entries().filter((entry) => entry.code !== code)].slice(0, MOST_AVOIDED),
  );
