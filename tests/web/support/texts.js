/** Lets the page's modules make their sentences in Node. */
import { readFile } from 'node:fs/promises';
import { adoptWantedLanguage, loadTexts } from '../../../web/lib/i18n.js';

const fetchOverHttp = fetch;
globalThis.fetch = async (url, options) =>
  String(url).startsWith('file:') ? new Response(await readFile(new URL(url))) : fetchOverHttp(url, options);

/** Loads the texts that the modules imported so far have declared. */
export async function speak(language = 'en') {
  globalThis.document = { documentElement: {}, querySelectorAll: () => [{ getAttribute: () => language }] };
  Object.defineProperty(globalThis, 'navigator', { value: { languages: [language] }, configurable: true });
  adoptWantedLanguage();
  await loadTexts();
}
