/** Lets the page's modules make their sentences in Node. Import it before them. */
import { readFile } from 'node:fs/promises';
import { adoptWantedLanguage, loadTexts } from '../../../web/lib/i18n.js';
import { sheetWording } from '../../../web/lib/sheet/adopt.js';
import * as wording from '../../../web/lib/sheet/wording.js';

sheetWording.current = wording;

const fetchOverHttp = fetch;
globalThis.fetch = async (url, options) =>
  String(url).startsWith('file:') ? new Response(await readFile(new URL(url))) : fetchOverHttp(url, options);

// The board makes a canvas as it loads, to measure names with.
globalThis.document = { documentElement: {}, createElement: () => ({ getContext() {} }) };

/** Loads the texts that the modules imported so far have declared. */
export async function speak(language = 'en') {
  globalThis.document.querySelectorAll = () => [{ getAttribute: () => language }];
  Object.defineProperty(globalThis, 'navigator', { value: { languages: [language] }, configurable: true });
  adoptWantedLanguage();
  await loadTexts();
}
