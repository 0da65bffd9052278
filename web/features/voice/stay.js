/** One stay in a table's call, from joining it to whatever ends it. */

import { playSound, setSoundLevel } from '../../game/board/sound.js';
import { t } from '../../lib/i18n.js';
import { keepAwake } from '../../lib/keep-awake.js';
import { mayChangeHands, tabState } from '../../lib/navigation.js';
import { toast } from '../../lib/toast.js';
import { playersHere } from '../../net/room/roles.js';
import { announceArrivals } from './arrivals.js';
import { Call } from './call.js';
import { markAnswered, placeOf, saveCall } from './saved.js';
import { lightSpeakers } from './speakers.js';

/** @import { Room } from '../../net/room/room.js' */
/** @import { SavedCall } from './saved.js' */

/**
 * @typedef {object} Stay
 * @property {Call} call
 * @property {() => void} leave
 * @property {() => boolean} isUnattended nobody has touched the page for long. It stays true if that ends the stay
 * @property {AbortSignal} signal aborts when the stay ends
 */

const MINUTE_MS = 60_000;
const TICK_MS = 1000;
/** After a longer break nobody expects to be heard, so the call comes back with the microphone off. */
const SHORT_BREAK_MS = 10 * MINUTE_MS;
/** Long enough to sit out a round of a club night. After that the call doesn't come back. */
const LONG_BREAK_MS = 120 * MINUTE_MS;
/** A tablet that is put down after the game must not go on listening to its room. It asks first, and then leaves. */
const [ASK_UNTOUCHED_MS, LEAVE_UNTOUCHED_MS] = [55 * MINUTE_MS, 60 * MINUTE_MS];
const GAME_SOUND_LEVEL = 0.3;

/**
 * @param {Room} room
 * @param {Pick<SavedCall, 'since' | 'at' | 'touchedAt' | 'microphone' | 'silenced'>} settings
 * @param {() => void} changed also called when the stay has ended
 * @returns {Stay}
 */
export function joinCall(room, settings, changed) {
  const closer = new AbortController();
  const { signal } = closer;
  const call = new Call(room, settings, { changed: saveAndShow, ended }, signal);
  let [tickedAt, isUnattended] = [settings.at, false];
  // Taps on other screens aren't counted, so a call that comes back always asks before it leaves.
  let touchedAt = Math.max(settings.touchedAt, Date.now() - ASK_UNTOUCHED_MS);
  /** Kept, since a view without a seat no longer says who was here. */
  let place = placeOf(room);

  /** @returns {SavedCall} */
  const current = () => ({
    ...place,
    since: settings.since,
    at: tickedAt,
    touchedAt,
    microphone: call.microphone.isWanted,
    silenced: [...call.silenced],
  });

  function saveAndShow() {
    saveCall(current());
    changed();
  }

  /**
   * @param {'elsewhere' | 'public' | 'off' | 'away' | 'link' | 'paused' | 'left'} [why] is told to the player
   * @param {SavedCall | null} [saved] what to return to
   */
  function end(why, saved = null) {
    if (signal.aborted) return;
    closer.abort();
    saveCall(saved);
    if (why) {
      isUnattended = false;
      toast(t(`voice.ended.${why}`));
    }
    changed();
  }

  function endIfNotAllowed() {
    if (playersHere(room).length === 0) {
      const hasLeft = room.people.some(({ leavingFor }) => leavingFor);
      end(undefined, hasLeft ? null : { ...current(), isUnseated: true });
    } else if (!room.view.table.call) end(room.view.table.public ? 'public' : 'off');
  }

  /** The server has put this device out. */
  function ended() {
    endIfNotAllowed();
    end('elsewhere');
  }

  /** Timers stand still while a device sleeps, so a late tick means a break. Says whether there was one. */
  function followBreak(wantsMicrophone = call.microphone.isWanted) {
    const away = Date.now() - tickedAt;
    tickedAt = Date.now();
    if (away > LONG_BREAK_MS) end('away');
    else if (away > SHORT_BREAK_MS) {
      touchedAt = tickedAt;
      call.microphone.turnOff(wantsMicrophone ? 'break' : undefined);
    }
    return away > SHORT_BREAK_MS;
  }

  function tick() {
    followBreak();
    const untouched = Date.now() - touchedAt;
    if (signal.aborted) return;
    if (isUnattended !== untouched > ASK_UNTOUCHED_MS) {
      isUnattended = !isUnattended;
      if (isUnattended) playSound('home');
      changed();
    }
    if (untouched > LEAVE_UNTOUCHED_MS) return end();
    call.tend();
    saveCall(current());
  }

  /** @param {Event} event a tap, a key, or the page's coming back into sight */
  function wake({ type, target }) {
    touchedAt = Date.now();
    tick();
    // Whoever goes to the video call would be heard twice, and could not see that this microphone is on.
    if (type === 'click' && target instanceof Element && target.closest('a.call-link')) end('link');
    if (!signal.aborted) call.revive();
  }

  /** The router forgets the saved call if the player has gone where it doesn't come back from. */
  function leaveTable() {
    const comesBackAtOnce = location.pathname === `/t/${room.code}` || tabState().follow;
    end(mayChangeHands() ? 'left' : comesBackAtOnce ? undefined : 'paused', current());
  }

  const stay = { call, leave: () => end(), isUnattended: () => isUnattended, signal };
  const hadBreak = followBreak(settings.microphone);
  if (signal.aborted) return stay;

  // Two tabs in a call would hear each other through the loudspeaker, and howl.
  const tabs = new BroadcastChannel('pegs.call');
  tabs.postMessage('joined');
  tabs.onmessage = () => end('elsewhere');
  const ticking = setInterval(tick, TICK_MS);
  signal.addEventListener('abort', () => {
    tabs.close();
    clearInterval(ticking);
    setSoundLevel(1);
  });
  room.signal.addEventListener('abort', leaveTable, { signal });
  for (const type of ['visibilitychange', 'click', 'keydown']) addEventListener(type, wake, { signal, capture: true });
  setSoundLevel(GAME_SOUND_LEVEL);
  // A screen that locks may stop the microphone. Only the game has a way to prevent that without a wake lock.
  if ('wakeLock' in navigator) keepAwake(document.body, signal);
  markAnswered(room);
  lightSpeakers(room, call, signal);
  announceArrivals(room, signal);
  if (settings.microphone && !hadBreak) void call.microphone.turnOn();
  room.watch(() => {
    endIfNotAllowed();
    if (signal.aborted) return;
    place = placeOf(room);
    call.tend();
  }, signal);
  saveAndShow();
  return stay;
}
