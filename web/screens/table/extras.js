/** The features that only some tables show. Each loads when it is first needed, and draws nothing until then. */

import { loaded, whenLoaded } from '../../lib/loading.js';
import { load } from '../../lib/storage.js';
import { amongStrangers, isPractice } from '../../lib/table-kind.js';
import { areReactionsOn } from '../../net/room/muted.js';
import { circleOf, markDeleted } from '../../ui/circle-buttons.js';

/** @import { Person } from '../../net/room/people.js' */
/** @import { Room } from '../../net/room/room.js' */

/**
 * Makes a function that lists the banners of the table's circle.
 * @param {Room} room
 */
export function circleBanners(room) {
  /** @type {(() => HTMLElement[]) | undefined} */
  let list;
  return () => {
    const code = circleOf(room);
    if (code && !list) {
      list = () => [];
      whenLoaded(import('../../features/circle/at-table.js'), ({ followCircle }) => {
        list = followCircle(room, code, () => markDeleted(code));
      });
    }
    return list?.() ?? [];
  };
}

/**
 * Makes a function that gives the banner for someone who took over a bot's seat among strangers.
 * @param {Room} room
 */
export function takeOverBanner(room) {
  /** @type {(() => HTMLElement | undefined) | undefined} */
  let draw;
  if (amongStrangers(room.view.table)) {
    whenLoaded(import('../../features/strangers/take-over.js'), (part) => {
      draw = part.takeOverBanner(room);
      if (!room.signal.aborted) room.refresh();
    });
  }
  return () => draw?.();
}

/**
 * The table's call. It loads when someone is in it, or when this tab has been in one.
 * @param {Room} room
 * @param {HTMLElement} frame
 */
export function tableCall(room, frame) {
  /** @type {ReturnType<typeof import('../../features/voice/voice.js').voiceAt> | undefined} */
  let voice;
  let isAskedFor = false;
  const loadVoice = () =>
    whenLoaded(import('../../features/voice/voice.js'), ({ voiceAt }) => {
      if (!room.signal.aborted) voice ??= voiceAt(room, frame);
    });
  room.watch(({ table, you }) => {
    if (isAskedFor || !you || !table.call || !(table.call.length || load('call', null, 'sessionStorage'))) return;
    isAskedFor = true;
    loadVoice();
  });
  return {
    isJoined: () => Boolean(voice?.isJoined()),
    press: () => loadVoice().then(() => voice?.press()),
    banners: () => voice?.banners() ?? [],
  };
}

/** @param {Room} room */
export function gradeRetries(room) {
  if (!isPractice(room.view.table)) return;
  whenLoaded(import('../../features/review/verdict.js'), ({ followRetry }) => followRetry(room));
}

/**
 * Sends a command, unless it asks for a hint at a turn that a review has already judged.
 * @param {Person} person
 * @param {Parameters<Person['send']>[0]} command
 * @returns {ReturnType<Person['send']>}
 */
export function sendOrRecall(person, command) {
  if (command.type !== 'hint' || !isPractice(person.view.table)) return person.send(command);
  const recalling = loaded(import('../../features/review/retry.js'));
  return recalling.then(({ reviewsHint }) => reviewsHint(person.view) ?? person.send(command));
}

/**
 * Makes a function that draws the spectators' latest reactions.
 * @param {Room} room
 * @param {() => void} onChange
 */
export function latestReactions(room, onChange) {
  /** @type {(() => HTMLElement | undefined) | undefined} */
  let draw;
  return () => {
    if (!draw && room.view.table.spectators > 0 && areReactionsOn()) {
      draw = () => undefined;
      whenLoaded(import('../../features/watch/reactions.js'), ({ followReactions }) => {
        draw = followReactions(room, onChange);
      });
    }
    return draw?.();
  };
}
