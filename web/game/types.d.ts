// Types that several of the game's modules share.
import type { Advice, Command, LegalAction, GameView, View } from '../protocol.js';

/** A view with a game in it. */
export type Playing = View & { game: GameView };

export type Send = (
  command: Extract<Command, { type: 'act' | 'hint' | 'list_plays' }>,
) => Promise<{ legal?: LegalAction[]; advice?: Advice }>;

export interface Settings {
  send: Send;
  serverNow: () => number;
  /** Teach the game while it is played. */
  guided?: boolean;
  /** No controls, and large type. */
  television?: boolean;
  /** The seat whose side is at the bottom, if not the viewer's first. */
  nearSeat?: number;
  /** Several people play on this device, so the prompt says whose turn it is by name. */
  shared?: boolean;
  /** Stands below the teams. The room fills it. */
  chances?: HTMLElement;
  /** Stands where a player has their hand. The room fills it. */
  spectatorPanel?: HTMLElement;
  /** Whether a seat's turns are acted out without sound. */
  isSilenced?: (seat: number) => boolean;
  /** Called with a game's number once it is over, and its last move has been seen. */
  onEndShown?: (game: number) => void;
}
