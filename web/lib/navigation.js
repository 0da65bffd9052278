/** The address bar and the tab's history. */

/**
 * What this tab remembers across a reload. It lives in the history, so it needs no storage.
 * @typedef {object} TabState
 * @property {string} [token] this tab's seat
 * @property {string} [pass] a circle's private link, until it has been used
 * @property {string[]} [sharing] the tokens of everyone who plays in this tab
 * @property {'bots' | 'learn'} [botGame] the table was made for a game against bots
 * @property {import('../protocol.js').Level} [level] how well those bots play
 * @property {boolean} [assumed] the seat was found in this browser, and nobody has said that it is theirs
 * @property {boolean} [deal] that game has yet to be started
 * @property {boolean} [sit] the member has asked to sit down, and the circle's page has yet to see to it
 * @property {string} [follow] the same, for a table at which they have a seat already
 * @property {boolean} [lastNight] the circle's page shows its latest club night, however long ago
 * @property {string} [circle] the circle that a spectator came from
 * @property {string} [lobby] where that spectator's seat is, if they are a latecomer
 * @property {'lost' | 'declined' | 'not_waiting'} [turnedAway] what is known of why the visitor has no seat
 * @property {import('../protocol.js').Sheet} [sheet] a rule sheet that is being made, and belongs to no table yet
 * @property {boolean} [overlay] this history entry was added for Back to close a dialog
 * @property {Record<string, string>} [drafts] half-typed text, until its field is drawn again
 * @property {Record<string, number>} [reloads] when the page last reloaded for each build
 */

/** @type {(() => void)[]} what Back closes, the topmost last */
const overlays = [];
/** @type {{state: TabState, href: string} | undefined} the history entry that Back would leave */
let current;
let showScreen = () => {};

/** Whether the address leads to a screen where someone else may take the device: the front page, or a way to join. */
export const mayChangeHands = () => location.pathname === '/' || location.search.includes('join');

/** @returns {TabState} */
export const tabState = () => history.state ?? {};

/**
 * @param {'pushState' | 'replaceState'} how
 * @param {TabState} state
 * @param {string} [path]
 */
function writeHistory(how, state, path) {
  history[how](state, '', path);
  current = { state, href: location.href };
}

/**
 * @param {TabState} changes
 * @param {string} [path]
 */
export const updateTabState = (changes, path) => writeHistory('replaceState', { ...tabState(), ...changes }, path);

/**
 * Goes to another screen without loading the page again.
 * @param {string} path
 * @param {TabState} [state]
 * @param {'pushState' | 'replaceState'} [how]
 */
export function navigate(path, state = {}, how = 'pushState') {
  writeHistory(tabState().overlay ? 'replaceState' : how, state, path);
  overlays.length = 0;
  scrollTo(0, 0);
  showScreen();
}

/**
 * Calls `show` now, and whenever the address asks for another screen.
 * @param {() => void} show
 */
export function followAddress(show) {
  showScreen = show;
  addEventListener('popstate', onHistoryMove);
  onHistoryMove();
}

function onHistoryMove() {
  const left = current;
  current = { state: tabState(), href: location.href };
  if (left?.href !== current.href || !left.state.overlay || current.state.overlay) {
    overlays.length = 0;
    return showScreen();
  }
  const close = overlays.pop();
  writeHistory('replaceState', { ...left.state, overlay: false });
  if (overlays.length > 0) addOverlayEntry();
  if (close) close();
  else history.back();
}

function addOverlayEntry() {
  if (!tabState().overlay) writeHistory('pushState', { ...tabState(), overlay: true });
}

/**
 * Lets the browser's Back close something that covers the screen. All such things share one history entry. It stays
 * when they close in another way, since `history.back()` would race with the next navigation; Back then skips it.
 * @param {() => void} close
 * @returns {() => void} to call once it has closed, in whatever way
 */
export function closeOnBack(close) {
  overlays.push(close);
  addOverlayEntry();
  return () => {
    if (overlays.includes(close)) overlays.splice(overlays.indexOf(close), 1);
  };
}
