/**
 * The same for two names that a reader would take for one: apart from letter case, spacing and hidden characters.
 * @param {string} name
 */
export const nameKey = (name) =>
  name
    .replace(/[\p{Default_Ignorable_Code_Point}\ufff9-\ufffc]/gu, '')
    .normalize('NFKC')
    .replace(/[\s\u2800]+/g, ' ')
    .trim()
    // By way of capitals, so that ı meets i and ß meets ss. A small İ keeps a dot of its own.
    .toUpperCase()
    .toLowerCase()
    .replace(/i\u0307/g, 'i')
    .replace(/[’‘ʼ]/g, "'");
