/** Gets a player's attention when their turn comes, and keeps the screen awake until then. */
import { needTexts, t } from '../lib/i18n.js';
import { keepAwake } from '../lib/keep-awake.js';
import { playSound, unlockSound } from './board/sound.js';

needTexts('game');

/** @param {HTMLElement} host @param {AbortSignal} signal ends the alerts */
export function createAlerts(host, signal) {
  const flag = `● ${t('status.your_turn')} · `;
  let alerted = -1;
  const hasBeenTouched = () => navigator.userActivation?.hasBeenActive ?? true;
  keepAwake(host, signal);
  for (const type of ['click', 'keydown']) addEventListener(type, unlockSound, { signal });
  if (navigator.userActivation?.hasBeenActive) unlockSound();

  /** @param {number | undefined} turnId the player's turn, if it is theirs now */
  function setTurn(turnId) {
    document.title = (turnId === undefined ? '' : flag) + document.title.replace(flag, '');
    if (turnId === undefined || turnId === alerted) return;
    alerted = turnId;
    playSound('turn');
    if (hasBeenTouched()) navigator.vibrate?.([90, 60, 90]);
  }
  signal.addEventListener('abort', () => setTurn(undefined));
  return { setTurn };
}
