/**
 * Puts a group's own words into the English texts. The other languages keep theirs, since these are English words.
 * The longest phrase that fits is replaced, and what replaces it is not looked at again.
 */

import { language } from '../i18n.js';

/** @import { Sheet } from '../../protocol.js' */

/** In these the same words mean something else. */
const KEPT = ['home screen', 'your home screen', 'home network', 'about to start'];
/** The sentences that name the words themselves. */
const KEPT_KEYS = /^rule\.(words|pieces)/;

const START = ['in', 'of', 'from', 'its'].map((word) => [`${word} start`, `${word} home`]);

/** @param {string} name the finish, bare @param {string} the the same as the object of a sentence */
const finish = (name, the) => [
  ...START,
  ['to start', 'home'],
  ...['its', 'their', 'your'].map((whose) => [`${whose} home`, `${whose} ${name}`]),
  ...['in', 'into', 'to', 'past', 'near', 'nearer', 'from', 'passes', 'where'].map((word) => [
    `${word} home`,
    `${word} ${the}`,
  ]),
  ['at home', `in ${the}`],
  ['are home', `are in ${the}`],
  ['five home', `five in ${the}`],
  ['every peg home', `every peg in ${the}`],
  ['way home', `way to ${the}`],
  ['race home', `race to ${the}`],
  ['Going home', `Entering ${the}`],
  ['Nearly home', `Nearly in ${the}`],
  ['home hole', `${name} hole`],
  ['home', `to ${the}`],
];

/** For each of the `words`: its phrases, and the labels that are one word. */
const VOCABULARIES = {
  home_castle: { phrases: finish('castle', 'the castle'), labels: { start: 'home', home: 'castle' } },
  home_safe: { phrases: finish('safe zone', 'the safe zone'), labels: { start: 'home', home: 'safe' } },
};

/** @param {string[][]} phrases */
function replacer(phrases) {
  const to = Object.fromEntries([...KEPT.map((phrase) => [phrase, phrase]), ...phrases]);
  const longestFirst = Object.keys(to).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`\\b(${longestFirst.join('|')})\\b`, 'g');
  return (/** @type {string} */ text) => text.replace(pattern, (phrase) => to[phrase]);
}

/** A placeholder and the game's own name stay as they are. @param {string} text */
const withMarbles = (text) => text.replace(/\bpeg(?=s?\b(?!\}))/g, 'marble').replace('Pegs to pick', 'Marbles to pick');

/** What `rewordTexts` needs for these rules; nothing if they use the standard words. @param {Sheet} rules */
export function rewording({ words = 'start_home', pieces }) {
  const vocabulary = words === 'start_home' ? undefined : VOCABULARIES[words];
  if (!vocabulary && pieces !== 'marbles') return undefined;
  const [replace, labels] = [
    vocabulary && replacer(vocabulary.phrases),
    new Map(Object.entries(vocabulary?.labels ?? {})),
  ];
  /** @param {string} text @param {string} key */
  return (text, key) => {
    if (language() !== 'en' || KEPT_KEYS.test(key)) return text;
    const placed = labels.get(text) ?? replace?.(text) ?? text;
    return pieces === 'marbles' ? withMarbles(placed) : placed;
  };
}
