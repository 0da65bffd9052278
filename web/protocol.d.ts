// Generated from docs/protocol.schema.json by `npm run types`. Do not edit.

/**
 * What a client can ask of its table. On the wire each also has an `id`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Command".
 */
export type Command =
  | {
      action: Action;
      turn_id: number;
      type: 'act';
    }
  | {
      type: 'hint';
    }
  | {
      key?: string;
      text: string;
      type: 'chat';
    }
  | {
      type: 'ping';
    }
  | {
      seat: Seat;
      type: 'sit';
    }
  | {
      name: string;
      type: 'set_name';
    }
  | {
      colour: Colour;
      type: 'set_colour';
    }
  | {
      type: 'leave';
    }
  | {
      level?: Level & string;
      seat: Seat;
      type: 'add_bot';
    }
  | {
      seat: Seat;
      type: 'remove';
    }
  | {
      from: Seat;
      to: Seat;
      type: 'move_player';
    }
  | {
      type: 'shuffle_seats';
    }
  | (Settings & {
      type: 'configure';
    })
  | {
      type: 'start';
    }
  | {
      on: boolean;
      seat: Seat;
      type: 'stand_in';
    }
  | {
      seat: Seat;
      type: 'reissue';
    }
  | {
      accept: boolean;
      request: number;
      type: 'answer_request';
    }
  | {
      seat: Seat;
      type: 'make_host';
    }
  | {
      on: boolean;
      type: 'pause';
    }
  | {
      agree: boolean;
      type: 'vote_end';
    }
  | {
      type: 'rematch';
    }
  | {
      type: 'to_lobby';
    };
/**
 * What a player asks to do. It may be illegal.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Action".
 */
export type Action =
  | {
      /**
       * The card.
       */
      card: Card;
      kind: 'play';
      /**
       * One step, or two for a split or a swap.
       *
       * @maxItems 2
       */
      steps: Step[];
    }
  | {
      /**
       * The card.
       */
      card: Card;
      kind: 'discard';
    }
  | {
      /**
       * The cards that go from the top to the bottom; 0 declines.
       */
      at: number;
      kind: 'cut';
    };
/**
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Card".
 */
export type Card = string;
/**
 * A peg: seat `s` owns `5s` to `5s + 4`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Peg".
 */
export type Peg = number;
/**
 * This interface was referenced by `undefined`'s JSON-Schema definition
 * via the `patternProperty` "^\d+$".
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Place".
 */
export type Place = string;
/**
 * A seat, numbered clockwise from 0. It also names that player's colour and side of the board.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Seat".
 */
export type Seat = number;
/**
 * The colour of a seat's pegs.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Colour".
 */
export type Colour = 'red' | 'blue' | 'yellow' | 'green' | 'purple' | 'orange' | 'white' | 'black';
/**
 * How well a bot plays.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Level".
 */
export type Level = 'easy' | 'normal' | 'strong';
/**
 * When cards are drawn.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "DrawTime".
 */
export type DrawTime = 'before' | 'after';
/**
 * How far J, Q and K move.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Faces".
 */
export type Faces = 'ten' | 'ranked';
/**
 * Whether a peg must turn into home.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "HomeEntry".
 */
export type HomeEntry = 'optional' | 'automatic';
/**
 * Whether a joker must be played.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "JokerRule".
 */
export type JokerRule = 'optional' | 'forced';
/**
 * The discards in a row that earn mercy; 0 for never.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Mercy".
 */
export type Mercy = number;
/**
 * What a 9 does.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Nine".
 */
export type Nine = 'forward' | 'may_split' | 'must_split';
/**
 * Hitting a teammate that stands on its own in-spot.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "PartnerOnInSpot".
 */
export type PartnerOnInSpot = 'blocks' | 'bounces';
/**
 * The pegs that begin in home.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "PegsHome".
 */
export type PegsHome = number;
/**
 * The number of teams: 2, half the seats or all of them.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Teams".
 */
export type Teams = number;
/**
 * What a 2 does.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Two".
 */
export type Two = 'forward' | 'may_swap';
/**
 * How many seats a table has.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TableSize".
 */
export type TableSize = number;
/**
 * The kind of an error.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ErrorCode".
 */
export type ErrorCode =
  | 'bad_request'
  | 'bad_token'
  | 'not_found'
  | 'not_allowed'
  | 'table_full'
  | 'seat_taken'
  | 'colour_taken'
  | 'game_not_over'
  | 'stale_turn'
  | 'not_your_turn'
  | 'illegal_move'
  | 'rate_limited'
  | 'unavailable';
/**
 * The exact cause of an error.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Cause".
 */
export type Cause = Refusal | Reason;
/**
 * The rule that an action breaks, or that keeps a card from being played.
 *
 * Where several keep a card back, the greatest is the most telling.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Refusal".
 */
export type Refusal =
  | 'home_is_final'
  | 'no_room_in_home'
  | 'needs_come_out'
  | 'own_peg_in_way'
  | 'no_joker_target'
  | 'in_spot_taken'
  | 'split_incomplete'
  | 'must_enter_home'
  | 'wrong_distance'
  | 'must_play'
  | 'card_not_held'
  | 'not_your_peg'
  | 'no_such_peg'
  | 'no_such_place'
  | 'must_cut'
  | 'already_cut'
  | 'cut_out_of_range'
  | 'not_your_turn'
  | 'game_over';
/**
 * A cause other than a rule of the game.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Reason".
 */
export type Reason =
  | 'name_empty'
  | 'name_too_long'
  | 'chat_empty'
  | 'chat_too_long'
  | 'bad_rules'
  | 'no_such_seat'
  | 'too_large'
  | 'too_slow'
  | 'host_only'
  | 'players_only'
  | 'lobby_only'
  | 'game_only'
  | 'after_game_only'
  | 'seats_empty'
  | 'too_many_players'
  | 'paused'
  | 'hints_off'
  | 'not_a_person'
  | 'seat_free'
  | 'no_such_request'
  | 'seat_taken'
  | 'colour_taken'
  | 'too_many_commands'
  | 'too_much_chat'
  | 'chat_full'
  | 'too_many_guesses'
  | 'too_many_tables'
  | 'too_many_sockets'
  | 'too_many_spectators'
  | 'too_many_requests'
  | 'server_full'
  | 'table_damaged';
/**
 * What fills a seat.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Kind".
 */
export type Kind = 'human' | 'bot';
/**
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Seed".
 */
export type Seed = string;
/**
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "SeedHash".
 */
export type SeedHash = string;
/**
 * A team: a seat's number modulo the number of teams.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Team".
 */
export type Team = number;
/**
 * A message from the server.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ServerMessage".
 */
export type ServerMessage =
  | {
      build: string;
      now: number;
      seq: number;
      type: 'snapshot';
      view: View;
    }
  | {
      events: Event[];
      patch: {
        [k: string]: unknown;
      };
      seq: number;
      type: 'diff';
    }
  | {
      /**
       * For `hint`, what `strong` would play.
       */
      action?: Action;
      id: CommandId;
      seq: number;
      /**
       * For `reissue`, the seat's new token.
       */
      token?: string;
      type: 'ok';
    }
  | {
      /**
       * The kind.
       */
      code: ErrorCode;
      id?: CommandId;
      /**
       * The cause in an English sentence.
       */
      message: string;
      /**
       * The exact cause.
       */
      reason?: Cause;
      type: 'error';
    }
  | {
      type: 'ping';
    };
/**
 * How far a game has got.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Phase".
 */
export type Phase = 'cut' | 'play' | 'over';
/**
 * Something that everyone at the table may know of.
 *
 * This interface was referenced by `undefined`'s JSON-Schema definition
 * via the `patternProperty` "^\d+$".
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Event".
 */
export type Event =
  | {
      dealer: Seat;
      game: number;
      type: 'dealt';
    }
  | {
      at: number;
      seat: Seat;
      type: 'cut';
    }
  | {
      bot?: boolean;
      card: Card;
      moves: Relocation[];
      reshuffled?: boolean;
      seat: Seat;
      type: 'play';
      winner?: Team;
    }
  | {
      bot?: boolean;
      card: Card;
      reshuffled?: boolean;
      seat: Seat;
      type: 'discard';
    }
  | (ChatLine & {
      type: 'chat';
    })
  | (Notice & {
      type: 'notice';
    });
/**
 * What a notice tells.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NoticeKind".
 */
export type NoticeKind =
  | 'joined'
  | 'left'
  | 'removed'
  | 'replaced'
  | 'asked'
  | 'declined'
  | 'reissued'
  | 'host'
  | 'stand_in'
  | 'timed_out'
  | 'returned'
  | 'paused'
  | 'resumed'
  | 'end_proposed'
  | 'end_declined'
  | 'ended'
  | 'lobby';
/**
 * The name of a table: seven random characters (31.7 bits) and a check character.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TableCode".
 */
export type TableCode = string;
/**
 * What a table is doing.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Status".
 */
export type Status = 'lobby' | 'playing' | 'finished';
/**
 * A legal action, with what a page needs to draw it. It can be sent back unchanged.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "LegalAction".
 */
export type LegalAction =
  | {
      /**
       * @maxItems 2
       */
      by: number[];
      card: Card;
      first_hits?: number;
      hits: Step[];
      kind: 'play';
      /**
       * @maxItems 2
       */
      overshoots?: Peg[];
      /**
       * @maxItems 2
       */
      steps: Step[];
    }
  | {
      card: Card;
      kind: 'discard';
    }
  | {
      at: number;
      kind: 'cut';
    };
/**
 * The integer that a client gives a command, to match it with its answer.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CommandId".
 */
export type CommandId = number;

/**
 * Every message of the Pegs protocol.
 */
export interface Protocol {
  command: Command;
  config: Config;
  error_body: ErrorBody;
  game_record: GameRecord;
  join_table: JoinTable;
  new_table: NewTable;
  qr_code: QrCode;
  qr_request: QrRequest;
  seat_asked: SeatAsked;
  seat_given: SeatGiven;
  seat_request: SeatRequest;
  server_message: ServerMessage;
  table_created: TableCreated;
  table_list: TableList;
  table_preview: TablePreview;
}
/**
 * A peg and where it goes.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Step".
 */
export interface Step {
  /**
   * The peg.
   */
  peg: Peg;
  /**
   * Where it lands.
   */
  to: Place;
}
/**
 * The settings to change; the others stay.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Settings".
 */
export interface Settings {
  /**
   * Whether players may ask for a hint.
   */
  hints?: boolean;
  /**
   * Whether the table is listed.
   */
  public?: boolean;
  /**
   * All the house rules.
   */
  rules?: Rules;
  /**
   * The table's size.
   */
  seats?: TableSize;
  /**
   * The turn timer; 0 for none.
   */
  turn_seconds?: number;
}
/**
 * The house rules of a table. The default is the standard game, and JSON holds only what differs from it.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Rules".
 */
export interface Rules {
  /**
   * When cards are drawn.
   */
  draw?: DrawTime;
  /**
   * How far J, Q and K move.
   */
  faces?: Faces;
  /**
   * Whether a peg may pass a home that it could enter.
   */
  home_entry?: HomeEntry;
  /**
   * Whether a playable joker forbids a discard.
   */
  joker?: JokerRule;
  /**
   * The discards in a row after which any card brings a peg out.
   */
  mercy?: Mercy;
  /**
   * Whether a 9 splits.
   */
  nine?: Nine;
  /**
   * Each colour begins with a peg on its come-out.
   */
  one_out?: boolean;
  /**
   * What happens on hitting a teammate on its own in-spot.
   */
  partner_on_in_spot?: PartnerOnInSpot;
  /**
   * The pegs of each colour that begin at the back of home.
   */
  pegs_home?: PegsHome;
  /**
   * A split that finishes a colour goes on with the next.
   */
  split_finishes?: boolean;
  /**
   * A player may move any peg of the team.
   */
  team_pegs?: boolean;
  /**
   * How many teams there are.
   */
  teams?: Teams;
  /**
   * Whether a 2 swaps.
   */
  two?: Two;
}
/**
 * The answer to `GET /api/config`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Config".
 */
export interface Config {
  chat_length: number;
  name_length: number;
  presets: {
    [k: string]: Rules;
  };
  public_url?: string;
  rule_values: {
    [k: string]: unknown[];
  };
}
/**
 * The body of every failure.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ErrorBody".
 */
export interface ErrorBody {
  error: Failure;
}
/**
 * Why a request or command changed nothing.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Failure".
 */
export interface Failure {
  /**
   * The kind.
   */
  code: ErrorCode;
  /**
   * The cause in an English sentence.
   */
  message: string;
  /**
   * The exact cause.
   */
  reason?: Cause;
}
/**
 * A finished game with all its cards open. It holds no token.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "GameRecord".
 */
export interface GameRecord {
  /**
   * The cards cut from the top; absent if the game ended before the cut.
   */
  cut?: number;
  /**
   * Who dealt.
   */
  dealer: Seat;
  /**
   * The deck before the cut, top card first.
   */
  deck: Card[];
  /**
   * Always `pegs-record`.
   */
  format: string;
  /**
   * Which of the table's games it was, from 1.
   */
  game: number;
  /**
   * Each seat's cards as dealt, the first turn's draw included.
   */
  hands: Card[][];
  /**
   * Each seat's pegs as the game began.
   */
  pegs: Place[][];
  /**
   * The house rules that differ from the standard game.
   */
  rules: Rules;
  /**
   * Who sat where when the game ended.
   */
  seats: RecordedSeat[];
  /**
   * What every shuffle follows from.
   */
  seed: Seed;
  /**
   * What the table was shown before the cut.
   */
  seed_hash: SeedHash;
  /**
   * The number of seats.
   */
  size: TableSize;
  /**
   * The table's code.
   */
  table: string;
  /**
   * The number of teams.
   */
  teams: Teams;
  /**
   * Every turn.
   */
  turns: RecordedTurn[];
  /**
   * The format's version.
   */
  version: number;
  /**
   * The winning team; absent if the game ended by agreement.
   */
  winner?: Team;
}
/**
 * A player in a record.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "RecordedSeat".
 */
export interface RecordedSeat {
  /**
   * Their colour.
   */
  colour: Colour;
  /**
   * A person or a bot.
   */
  kind: Kind;
  /**
   * Their name.
   */
  name: string;
}
/**
 * A turn in a record.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "RecordedTurn".
 */
export interface RecordedTurn {
  /**
   * What they did.
   */
  action: Action;
  /**
   * The cards drawn before the next turn.
   */
  draws: Draw[];
  /**
   * Their hand once the card had left it.
   */
  kept: Card[];
  /**
   * The pegs that moved, in order.
   */
  moves: Relocation[];
  /**
   * By team, the percentage of the way home afterwards.
   */
  progress: number[];
  /**
   * The new draw pile, top card first, if the old one ran out.
   */
  reshuffle?: Card[];
  /**
   * Who took it.
   */
  seat: Seat;
}
/**
 * A card taken from the draw pile.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Draw".
 */
export interface Draw {
  /**
   * The card.
   */
  card: Card;
  /**
   * Who took it.
   */
  seat: Seat;
}
/**
 * One peg's change of place, by a step or by a hit.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Relocation".
 */
export interface Relocation {
  /**
   * For a step, the holes walked: backward if negative, 0 for a jump.
   */
  by?: number;
  /**
   * Where it stood.
   */
  from: Place;
  /**
   * It was hit.
   */
  hit?: boolean;
  /**
   * The peg.
   */
  peg: Peg;
  /**
   * Where it went.
   */
  to: Place;
}
/**
 * The body of `POST /api/tables/{code}/join`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "JoinTable".
 */
export interface JoinTable {
  colour?: Colour;
  name: string;
  seat?: Seat;
}
/**
 * The body of `POST /api/tables`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NewTable".
 */
export interface NewTable {
  colour?: Colour;
  name: string;
  public?: boolean;
  rules?: Rules;
  seats: TableSize;
}
/**
 * The answer to `POST /api/qr`: a `1` for each dark module.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "QrCode".
 */
export interface QrCode {
  rows: string[];
}
/**
 * The body of `POST /api/qr`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "QrRequest".
 */
export interface QrRequest {
  text: string;
}
/**
 * The answer to `POST /api/tables/{code}/requests`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "SeatAsked".
 */
export interface SeatAsked {
  request: number;
  token: string;
}
/**
 * The answer to `POST /api/tables/{code}/join`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "SeatGiven".
 */
export interface SeatGiven {
  seat: Seat;
  token: string;
}
/**
 * A newcomer's wish for a filled seat, and the body of `POST /api/tables/{code}/requests`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema definition
 * via the `patternProperty` "^\d+$".
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "SeatRequest".
 */
export interface SeatRequest {
  name: string;
  seat: Seat;
}
/**
 * Everything that a player or spectator sees.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "View".
 */
export interface View {
  /**
   * The latest chat, by `seq`.
   */
  chat: {
    [k: string]: ChatLine;
  };
  /**
   * Absent in the lobby.
   */
  game?: GameView;
  /**
   * The latest events other than chat, by `seq`.
   */
  log: {
    [k: string]: Event;
  };
  /**
   * The seats and settings.
   */
  table: TableView;
  /**
   * Absent for a spectator.
   */
  you?: YouView;
}
/**
 * A line of chat.
 *
 * This interface was referenced by `undefined`'s JSON-Schema definition
 * via the `patternProperty` "^\d+$".
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ChatLine".
 */
export interface ChatLine {
  /**
   * What they were called.
   */
  name: string;
  /**
   * Where the speaker sat.
   */
  seat: Seat;
  /**
   * What they said.
   */
  text: string;
}
/**
 * What everyone may know of a game.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "GameView".
 */
export interface GameView {
  dealer: Seat;
  discard_top?: Card;
  draw_pile: number;
  hand_sizes: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^\d+$".
     */
    [k: string]: number;
  };
  /**
   * @maxItems 4
   */
  moving: Seat[];
  pegs: {
    [k: string]: Place;
  };
  phase: Phase;
  /**
   * @maxItems 8
   */
  progress: number[];
  seed?: Seed;
  seed_hash: SeedHash;
  turn: Seat;
  turn_id: number;
  turn_since: number;
  winner?: Team;
}
/**
 * News about a person or the table.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Notice".
 */
export interface Notice {
  /**
   * What happened.
   */
  kind: NoticeKind;
  /**
   * The person it concerns.
   */
  name: string;
  /**
   * The seat it concerns.
   */
  seat: Seat;
}
/**
 * The seats and settings of a table.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TableView".
 */
export interface TableView {
  code: TableCode;
  end_votes: Seat[];
  games: number;
  hints: boolean;
  host?: Seat;
  paused: boolean;
  presence_unknown: boolean;
  public: boolean;
  requests: {
    [k: string]: SeatRequest;
  };
  rules: Rules;
  score: number[];
  seats: {
    [k: string]: SeatView;
  };
  size: TableSize;
  spectators: number;
  status: Status;
  teams: Teams;
  turn_seconds: number;
}
/**
 * Whoever fills a seat.
 *
 * This interface was referenced by `undefined`'s JSON-Schema definition
 * via the `patternProperty` "^\d+$".
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "SeatView".
 */
export interface SeatView {
  colour: Colour;
  connected: boolean;
  kind: Kind;
  level?: Level;
  name: string;
  stand_in: boolean;
}
/**
 * What only one seat may know.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "YouView".
 */
export interface YouView {
  /**
   * @maxItems 6
   */
  hand: Card[];
  legal: LegalAction[];
  /**
   * @maxItems 4
   */
  moving: Seat[];
  seat: Seat;
  /**
   * @maxItems 6
   */
  unplayable: Unplayable[];
}
/**
 * A card that has no play.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Unplayable".
 */
export interface Unplayable {
  /**
   * The card.
   */
  card: Card;
  /**
   * The rule that keeps it back.
   */
  reason: Refusal;
}
/**
 * The answer to `POST /api/tables`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TableCreated".
 */
export interface TableCreated {
  code: TableCode;
  seat: Seat;
  token: string;
}
/**
 * The answer to `GET /api/tables`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TableList".
 */
export interface TableList {
  next?: string;
  tables: TableSummary[];
}
/**
 * A table on the public list.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TableSummary".
 */
export interface TableSummary {
  code: TableCode;
  free: number;
  host: string;
  rules: Rules;
  size: TableSize;
  status: Status;
}
/**
 * The answer to `GET /api/tables/{code}`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TablePreview".
 */
export interface TablePreview {
  table: TableView;
}
