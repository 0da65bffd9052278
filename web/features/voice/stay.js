/** One stay in a table's call, from joining it to whatever ends it. */

import { setSoundLevel } from '../../game/board/sound.js';
import { t } from '../../lib/i18n.js';
import { toast } from '../../lib/toast.js';
import { playersHere } from '../../net/room/roles.js';
import { circleOf } from '../../ui/circle-buttons.js';
import { Call } from './call.js';
import { LONG_BREAK_MS, markInvited, saveCall, SHORT_BREAK_MS } from './saved.js';
import { lightSpeakers } from './speakers.js';

/** @import { Room } from '../../net/room/room.js' */
/** @import { SavedCall } from './saved.js' */

/** @typedef {{call: Call, leave: () => void, signal: AbortSignal}} Stay */

const TICK_MS = 1000;
/** A tablet that was left on must not still be listening to its room next week. */
const ALONE_MS = 30 * 60_000;
const GAME_SOUND_LEVEL = 0.3;

/**
 * @param {Room} room
 * @param {Pick<SavedCall, 'since' | 'microphone' | 'silenced'>} settings
 * @param {() => void} changed also called when the stay has ended
 * @returns {Stay}
 */
export function joinCall(room, settings, changed) {
  const closer = new AbortController();
  const { signal } = closer;
  const call = new Call(
    room,
    settings,
    { changed: saveAndShow, ended: () => hasLostCall() || end('elsewhere') },
    signal,
  );
  let [tickedAt, companyAt] = [Date.now(), Date.now()];
  /** @type {string | undefined} kept, since a view without a seat no longer names it */
  let circle;

  /** @returns {SavedCall} */
  const current = () => ({
    table: room.code,
    circle: (circle = circleOf(room) ?? circle),
    since: settings.since,
    at: tickedAt,
    microphone: call.microphone.isWanted,
    silenced: [...call.silenced],
  });

  function saveAndShow() {
    saveCall(current());
    changed();
  }

  /**
   * @param {'elsewhere' | 'public' | 'off' | 'alone' | 'away'} [why] is told to the player
   * @param {SavedCall | null} [saved] what to return to
   */
  function end(why, saved = null) {
    if (signal.aborted) return;
    closer.abort();
    saveCall(saved);
    if (why) toast(t(`voice.ended.${why}`));
    changed();
  }

  /** Ends the stay if the table no longer lets this device talk. */
  function hasLostCall() {
    if (playersHere(room).length === 0) end(undefined, { ...current(), isUnseated: true });
    else if (!room.view.table.call) end(room.view.table.public ? 'public' : 'off');
    return signal.aborted;
  }

  function tick() {
    const now = Date.now();
    const slept = now - tickedAt;
    tickedAt = now;
    if (slept > LONG_BREAK_MS) return end('away');
    if (slept > SHORT_BREAK_MS) call.microphone.turnOff();
    if (slept > SHORT_BREAK_MS || call.peers.length > 0) companyAt = now;
    if (now - companyAt > ALONE_MS) return end('alone');
    call.tend();
    saveCall(current());
  }

  function wake() {
    tick();
    if (!signal.aborted) call.revive();
  }

  /** Going home, or giving the device to someone else, is leaving. Anywhere else is a break. */
  function leaveTable() {
    const isLeaving = location.pathname === '/' || new URLSearchParams(location.search).has('join');
    end(undefined, isLeaving ? null : current());
  }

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
  markInvited(room);
  lightSpeakers(room, call, signal);
  if (settings.microphone) void call.microphone.turnOn();
  room.watch(() => hasLostCall() || call.tend(), signal);
  saveAndShow();
  return { call, leave: () => end(), signal };
}
