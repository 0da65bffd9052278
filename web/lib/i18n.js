/** The page's texts, from the files in `lang/`. */

import { fetchJson } from './files.js';
import { load } from './storage.js';

/** The files of a language's folder that modules have asked for. */
const needed = new Set(['main']);
/** @type {Record<string, Record<string, string>>} all that has been loaded, by language */
const catalogues = {};
/** @type {Record<string, string>} */
let strings = {};
let plurals = new Intl.PluralRules('en');

/**
 * Each language's name for itself, by its code. The server lists the folders of `lang/` in the page.
 * @returns {Record<string, string>}
 */
export function languages() {
  const tags = [...document.querySelectorAll('meta[name=language]')];
  return Object.fromEntries(tags.map((tag) => [tag.getAttribute('lang'), tag.getAttribute('content')]));
}

let shown = 'en';

/** The screen's language. It stays until the screen is built anew, even if another tab chooses another. */
export const language = () => shown;

/** Call it before building a screen. It takes the chosen language, or else the first of the browser's that we have. */
export function adoptWantedLanguage() {
  const wanted = [load('language', ''), ...navigator.languages.map((tag) => tag.split('-')[0])];
  shown = wanted.find((code) => Object.keys(languages()).includes(code)) ?? 'en';
}

/**
 * Declares the texts that a module uses besides those of `main.json`. `loaded` waits for them before it hands the
 * module over.
 * @param {...string} names of files in a language's folder, without `.json`
 */
export function needTexts(...names) {
  for (const name of names) needed.add(name);
}

/** Fetches a language's declared texts, without putting them to use. @param {string} code */
export const fetchTexts = (code) => Promise.all([...needed].map((name) => fetchJson(`lang/${code}/${name}.json`)));

/**
 * Resolves once `t` has every declared text in the reader's language.
 * @returns {Promise<void>}
 */
export async function loadTexts() {
  const code = language();
  const files = await fetchTexts(code);
  if (code !== language()) return loadTexts();
  strings = Object.assign((catalogues[code] ??= {}), ...files);
  plurals = new Intl.PluralRules(code);
  document.documentElement.lang = code;
}

/** @type {((text: string, key: string) => string) | undefined} */
let reword;

/** Puts a table's own words into every text from now on; nothing takes them out again. @param {typeof reword} [change] */
export const rewordTexts = (change) => void (reword = change);

/** @param {string} key */
export const hasText = (key) => key in strings;

/**
 * The text for `key`, with each `{name}` filled in. A `count` picks `key.one` or `key.other`.
 * @param {string} key
 * @param {Record<string, string | number>} [params]
 */
export function t(key, params = {}) {
  const plural = strings[`${key}.${plurals.select(Number(params.count))}`] ?? strings[`${key}.other`];
  const text = ('count' in params ? plural : undefined) ?? strings[key] ?? key;
  return (reword?.(text, key) ?? text).replace(/\{(\w+)\}/g, (whole, name) => isolated(String(params[name] ?? whole)));
}

/** Some languages put the sign first. @param {number} percent */
export const percentText = (percent) => t('common.percent', { percent });

/**
 * Keeps a name that is written right to left from reordering the sentence around it.
 * @param {string} text
 */
const isolated = (text) => (/[\u0590-\u08ff]/.test(text) ? `\u2068${text}\u2069` : text);

/**
 * "Ann, Bo, and Cy". It is made from our own texts because Chrome's `Intl.ListFormat` has no Azerbaijani.
 * @param {string[]} names
 */
export function listText(names) {
  if (names.length < 2) return names.join();
  const [first, last] = [names.slice(0, -1).join(', '), names[names.length - 1]];
  return t(names.length === 2 ? 'list.two' : 'list.more', { first, last });
}

/**
 * A length of time in words, such as "5 minutes" or "1 minute 30 seconds".
 * @param {number} seconds
 */
export function duration(seconds) {
  const whole = Math.max(0, Math.round(seconds));
  const parts = { hours: Math.floor(whole / 3600), minutes: Math.floor(whole / 60) % 60, seconds: whole % 60 };
  const words = Object.entries(parts).flatMap(([unit, count]) => (count > 0 ? t(`duration.${unit}`, { count }) : []));
  return words.join(' ') || t('duration.seconds', { count: 0 });
}

/** @param {string} text */
export const capitalised = (text) => text[0].toLocaleUpperCase(language()) + text.slice(1);
