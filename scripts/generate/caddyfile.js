import { languageCodes, textsOf } from './languages.js';

/** Besides markup, this keeps out what would end the Caddyfile's string or name a placeholder. @param {string} text */
const escape = (text) => text.replace(/[&<`{]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {string} code */
function section(code) {
  const { away, tries_by_itself, front_page } = textsOf(code, ['pages.json']);
  const link = `<a href="/">${escape(front_page)}</a>`;
  return `\n\t\t\t<h1 lang="${code}">${escape(away)}</h1><p lang="${code}">${escape(tries_by_itself)} ${link}`;
}

/**
 * Caddy shows its page while no server is up, so the Caddyfile has to hold a copy of the texts.
 * @param {string} before the Caddyfile
 */
export const caddyfile = (before) => before.replace(/(?<=<\/title>)[^`]*/, () => languageCodes().map(section).join(''));
