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
    .toLowerCase()
    // Turkic İ and ı have no one-to-one case in the default mapping.
    .replace(/i\u0307|ı/g, 'i');
