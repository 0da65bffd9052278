// Generated from docs/protocol.schema.json by `npm run generate`. Do not edit.

/**
 * The body of `POST /api/circles/{code}/actions`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CircleAction".
 */
export type CircleAction =
  | {
      accept: boolean;
      request: number;
      type: 'answer_request';
    }
  | {
      device: number;
      type: 'sign_out';
    }
  | {
      member: MemberId;
      name: string;
      type: 'rename';
    }
  | {
      member: MemberId;
      name: string;
      type: 'claim_tally';
    }
  | {
      erase?: boolean;
      member: MemberId;
      type: 'remove';
    }
  | {
      into: MemberId;
      member: MemberId;
      type: 'merge';
    }
  | {
      member: MemberId;
      on: boolean;
      type: 'set_organiser';
    }
  | {
      game: number;
      on: boolean;
      type: 'strike';
    }
  | (CircleChanges & {
      type: 'configure';
    })
  | {
      device: number;
      type: 'confirm_device';
    }
  | {
      accept: boolean;
      member: MemberId;
      type: 'confirm_member';
    }
  | {
      browser: string;
      type: 'identify';
    }
  | {
      change: number;
      type: 'undo';
    }
  | {
      device: number;
      type: 'sign_out_alone';
    }
  | {
      name: string;
      type: 'add_member';
    }
  | {
      from?: number;
      name: string;
      type: 'start_season';
    }
  | {
      name: string;
      season: number;
      type: 'rename_season';
    }
  | {
      season: number;
      type: 'end_season';
    }
  | {
      season: number;
      type: 'remove_season';
    };
/**
 * A person at a table, wherever they sit. It is no secret, and proves nothing.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "MemberId".
 */
export type MemberId = number;
/**
 * How many seats a table has.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TableSize".
 */
export type TableSize = number;
/**
 * From where a peg may land on another colour.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Jump".
 */
export type Jump = 'none' | 'track' | 'any';
/**
 * How two pegs share a card's number.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "SplitKind".
 */
export type SplitKind = 'none' | 'forward' | 'forward_first' | 'opposite' | 'any' | 'any_colours';
/**
 * Up to two different counts, backward if negative.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Walks".
 */
export type Walks = number[];
/**
 * How many decks are shuffled together.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Decks".
 */
export type Decks = 'each' | DeckCount;
/**
 * A number of decks; 0 for the standard 3, or 4 at eight seats.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "DeckCount".
 */
export type DeckCount = number;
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
 * The cards that a player chooses from; 0 for the standard 6, or 5 when drawing after.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "HandSize".
 */
export type HandSize = number;
/**
 * Whether a peg may pass its home.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Entry".
 */
export type Entry = 'optional' | 'automatic' | 'wait';
/**
 * Whether a joker must be played.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "JokerRule".
 */
export type JokerRule = 'optional' | 'forced';
/**
 * The jokers in each deck.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Jokers".
 */
export type Jokers = number;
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
 * Landing on a teammate.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "PartnerHit".
 */
export type PartnerHit = 'in_spot' | 'start' | 'forbidden';
/**
 * Hitting a teammate whose in-spot holds its own colour.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TakenInSpot".
 */
export type TakenInSpot = 'blocks' | 'bounces' | 'start';
/**
 * The pegs that begin in home.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "PegsHome".
 */
export type PegsHome = number;
/**
 * What the players move.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Pieces".
 */
export type Pieces = 'pegs' | 'marbles';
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
 * The names of the place where pegs begin and of the place where they finish.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Words".
 */
export type Words = 'start_home' | 'home_castle' | 'home_safe';
/**
 * How teams are made.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Pairing".
 */
export type Pairing = 'last' | 'random' | 'rotate';
/**
 * The name of a table: seven random characters (31.7 bits) and a check character.
 *
 * ```
 * use pegs_protocol::TableCode;
 *
 * let code: TableCode = "ekag-k3ad".parse()?;
 * assert_eq!(code.as_str(), "EKAGK3AD");
 * assert!("EKAGK3AE".parse::<TableCode>().is_err());
 * # Ok::<(), pegs_protocol::Error>(())
 * ```
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TableCode".
 */
export type TableCode = string;
/**
 * Something that was done in the last 30 days. Names are as they were then.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "PastChange".
 */
export type PastChange = {
  at: number;
  by: string;
  id: number;
  undone_by?: string;
} & PastChange1;
export type PastChange1 =
  | {
      kind: 'deleted';
    }
  | {
      kind: 'removed';
      name: string;
    }
  | {
      kind: 'erased';
      name: string;
    }
  | {
      into: string;
      kind: 'merged';
      name: string;
    }
  | {
      kind: 'renamed';
      name: string;
      to: string;
    }
  | {
      kind: 'dismissed';
      name: string;
    }
  | {
      game: number;
      kind: 'struck';
    }
  | {
      kind: 'gave_line';
      line: string;
      to: string;
    }
  | {
      kind: 'replaced_tally';
    }
  | {
      kind: 'ended_season';
      name: string;
    }
  | {
      kind: 'removed_season';
      name: string;
    }
  | {
      kind: 'configured';
      settings: string[];
    };
/**
 * What fills a seat.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Kind".
 */
export type Kind = 'human' | 'bot';
/**
 * The colour of a seat's pegs.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Colour".
 */
export type Colour = 'red' | 'blue' | 'yellow' | 'green' | 'purple' | 'orange' | 'white' | 'black';
/**
 * What fills the seat that is left over when five or seven people play.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Spare".
 */
export type Spare = 'bot' | 'two_colours';
/**
 * What becomes of those who don't fill a table.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Fill".
 */
export type Fill = 'byes' | 'bots' | 'larger';
/**
 * Who plays with whom.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NightFormat".
 */
export type NightFormat = 'mixed' | 'pairs' | 'knockout';
/**
 * A seat, numbered clockwise from 0. It also names that player's colour and side of the board.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Seat".
 */
export type Seat = number;
/**
 * A team: a seat's number modulo the number of teams.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Team".
 */
export type Team = number;
/**
 * What a table is doing.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Status".
 */
export type Status = 'lobby' | 'playing' | 'finished';
/**
 * Whether a night is being played.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NightStatus".
 */
export type NightStatus = ('open' | 'ended') | 'adjourned';
/**
 * The body of `POST /api/circles/{code}/night/actions`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NightAction".
 */
export type NightAction =
  | (NightOptions & {
      type: 'configure';
    })
  | {
      round: number;
      table: number;
      type: 'result';
      winner?: number;
    }
  | {
      on: boolean;
      round: number;
      table: number;
      type: 'wooden';
    }
  | {
      member?: MemberId;
      round: number;
      seat: Seat;
      table: number;
      type: 'swap';
    }
  | {
      command: HostCommand;
      round: number;
      table: number;
      type: 'host';
    }
  | {
      round: number;
      type: 'end_round';
    }
  | {
      member: MemberId;
      on: boolean;
      type: 'forfeit';
    }
  | {
      type: 'adjourn';
    }
  | {
      type: 'end';
    };
/**
 * What an organiser can do at a table of a round.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "HostCommand".
 */
export type HostCommand =
  | {
      type: 'deal';
    }
  | {
      on: boolean;
      seat: Seat;
      type: 'stand_in';
    }
  | {
      type: 'resume';
    }
  | {
      type: 'call_time';
    };
/**
 * What the main button does.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NextStep".
 */
export type NextStep =
  | {
      action: 'return';
      table: TableCode;
    }
  | {
      action: 'sit';
      table: TableCode;
    }
  | {
      action: 'open';
    };
/**
 * What a record is for.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "FeatKind".
 */
export type FeatKind = 'most_hits' | 'biggest_comeback' | 'longest_streak' | 'quickest_win';
/**
 * Something that a member may do on this device.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CirclePermission".
 */
export type CirclePermission = 'own_affairs' | 'vouch' | 'organise';
/**
 * What is wrong with a row.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TallyProblemKind".
 */
export type TallyProblemKind =
  | 'not_text'
  | 'no_header'
  | 'column_twice'
  | 'bad_name'
  | 'name_twice'
  | 'missing_number'
  | 'doubtful_number'
  | 'wins_above_games'
  | 'extra_cells'
  | 'too_many_rows'
  | 'lost_letter'
  | 'own_standings';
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
  | 'unavailable'
  | 'name_taken';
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
  | 'no_powers'
  | 'home_is_final'
  | 'no_room_in_home'
  | 'needs_come_out'
  | 'not_on_corner'
  | 'no_target'
  | 'own_peg_in_way'
  | 'no_joker_target'
  | 'in_spot_taken'
  | 'teammate_in_way'
  | 'must_wait'
  | 'split_incomplete'
  | 'must_split'
  | 'same_colour'
  | 'push_stays_on_track'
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
  | 'bad_link'
  | 'bad_key'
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
  | 'both_sides'
  | 'host_protected'
  | 'no_bot_seat'
  | 'table_closed'
  | 'take_backs_off'
  | 'nothing_to_take_back'
  | 'no_proposal'
  | 'opponents_only'
  | 'last_seat'
  | 'too_many_commands'
  | 'too_much_chat'
  | 'chat_full'
  | 'too_many_guesses'
  | 'too_many_tables'
  | 'too_many_sockets'
  | 'too_many_spectators'
  | 'too_many_requests'
  | 'too_much_stored'
  | 'server_full'
  | 'table_damaged'
  | 'table_too_new'
  | 'reviews_busy'
  | 'title_empty'
  | 'title_too_long'
  | 'bad_tally'
  | 'organiser_only'
  | 'last_organiser'
  | 'circle_closed'
  | 'circle_full'
  | 'no_such_member'
  | 'in_circle'
  | 'too_many_circles'
  | 'among_strangers'
  | 'public_play_off'
  | 'spectators_only'
  | 'provisional_device'
  | 'too_many_devices'
  | 'player_protected'
  | 'known_only'
  | 'kept_out'
  | 'seats_given'
  | 'nothing_to_undo'
  | 'undo_later_first'
  | 'too_much_work'
  | 'server_busy'
  | 'opponents_away'
  | 'rules_locked'
  | 'no_night'
  | 'night_under_way'
  | 'round_under_way'
  | 'round_over'
  | 'too_few_players'
  | 'opponents_missing'
  | 'night_complete'
  | 'no_seat_in_round'
  | 'result_entered'
  | 'pairs_fixed'
  | 'played_this_round'
  | 'no_call'
  | 'not_in_call';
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
    }
  | {
      seat: Seat;
      type: 'take_seat';
    }
  | {
      seat: Seat;
      type: 'leave_seat';
    }
  | {
      colour: Colour;
      seat: Seat;
      type: 'set_bot_colour';
    }
  | (Options & {
      type: 'set_options';
    })
  | {
      on: boolean;
      type: 'follow_chances';
    }
  | {
      type: 'take_back';
    }
  | {
      accept: boolean;
      type: 'answer_take_back';
    }
  | {
      reaction: Reaction;
      type: 'react';
    }
  | {
      on: boolean;
      type: 'follow_reactions';
    }
  | {
      type: 'agree_to_end';
      without?: MemberId[];
    }
  | {
      type: 'withdraw';
    }
  | {
      device: number;
      type: 'confirm_device';
    }
  | {
      device: number;
      type: 'sign_out_device';
    }
  | {
      on: boolean;
      type: 'another_game';
    }
  | {
      /**
       * The card.
       */
      card: Card;
      /**
       * The peg of the first step.
       */
      peg?: Peg;
      /**
       * Where the first step goes. It counts only together with `peg`.
       */
      to?: Place;
      turn_id: number;
      type: 'list_plays';
    }
  | {
      on: boolean;
      type: 'declare_bot';
    }
  | {
      key: string;
      microphone?: boolean;
      since?: number;
      type: 'join_call';
    }
  | {
      type: 'leave_call';
    }
  | {
      data: string;
      to: CallerId;
      type: 'signal';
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
 * How well a bot plays.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Level".
 */
export type Level = 'easy' | 'normal' | 'strong';
/**
 * How long bots pause before they move.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Pace".
 */
export type Pace = 'slow' | 'normal' | 'fast';
/**
 * What a spectator can answer a move with.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Reaction".
 */
export type Reaction = 'clap' | 'wow' | 'laugh' | 'ouch' | 'heart';
/**
 * What a device is known by in a call. It is a hash of the device's own key, so no other device can take it.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CallerId".
 */
export type CallerId = number;
/**
 * A legal action, and what it does to each peg. It can be sent back unchanged.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "LegalAction".
 */
export type LegalAction = {
  /**
   * Each step and hit, in order. Absent if all are walks onto empty holes.
   */
  effects?: Effect[];
  /**
   * It also stands for other plays, which were left out to keep the message small.
   */
  more?: More;
} & LegalAction1;
/**
 * Why a peg changes place.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "EffectKind".
 */
export type EffectKind =
  'walk' | 'come_out' | 'joker' | 'swap' | 'swapped' | 'sent_to_start' | 'sent_to_in_spot' | 'bounced' | 'corner';
/**
 * Which plays an offer stands for: those of its kind with the same card, with the same first peg too, or with the
 * same first step.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "More".
 */
export type More = 'card' | 'peg' | 'step';
export type LegalAction1 =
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
 * Where one action stands against another.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Grade".
 */
export type Grade = 'same' | 'better' | 'close' | 'worse';
/**
 * Something that is true of a move, and the pegs that it is true of. Holes are counted from a peg's come-out.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Fact".
 */
export type Fact =
  | {
      kind: 'wins';
    }
  | {
      kind: 'enters_home';
      peg: Peg;
    }
  | {
      holes: number;
      kind: 'hits';
      peg: Peg;
    }
  | {
      holes: number;
      kind: 'sends_to_start';
      peg: Peg;
    }
  | {
      holes: number;
      kind: 'sets_opponent_back';
      peg: Peg;
    }
  | {
      holes: number;
      kind: 'helps';
      peg: Peg;
    }
  | {
      holes: number;
      kind: 'shortcut';
      peg: Peg;
    }
  | {
      kind: 'comes_out';
      peg: Peg;
    }
  | {
      kind: 'makes_room';
      peg: Peg;
    }
  | {
      card: Card;
      kind: 'lines_up';
      peg: Peg;
    }
  | {
      card: Card;
      kind: 'ready_to_back_up';
      peg: Peg;
    }
  | {
      card: Card;
      kind: 'waits_to_back_up';
      peg: Peg;
    }
  | {
      card: Card;
      kind: 'aims';
      peg: Peg;
    }
  | {
      holes: number;
      kind: 'escapes';
      other: Peg;
      peg: Peg;
    }
  | {
      holes: number;
      kind: 'advances';
      peg: Peg;
    }
  | {
      holes: number;
      kind: 'advances_two';
      other: Peg;
      peg: Peg;
    }
  | {
      card: Card;
      kind: 'discards';
    }
  | {
      kind: 'moves_nothing';
    }
  | {
      kind: 'passes_home';
      peg: Peg;
    }
  | {
      kind: 'stops_short';
      peg: Peg;
    }
  | {
      holes: number;
      kind: 'sets_back';
      peg: Peg;
    }
  | {
      holes: number;
      kind: 'helps_opponent';
      peg: Peg;
    }
  | {
      holes: number;
      kind: 'in_front';
      other: Peg;
      peg: Peg;
    }
  | {
      kind: 'on_come_out';
      peg: Peg;
      seat: Seat;
    }
  | {
      card: Card;
      kind: 'spends';
    }
  | {
      card: Card;
      kind: 'spends_only';
    }
  | {
      holes: number;
      kind: 'gains_more';
      peg: Peg;
    }
  | {
      holes: number;
      kind: 'costs_more';
      peg: Peg;
    }
  | {
      from: number;
      kind: 'avoids_hit';
      to: number;
    }
  | {
      from: number;
      kind: 'avoids_passing';
      to: number;
    }
  | {
      from: number;
      kind: 'denies_shortcut';
      to: number;
    }
  | {
      from: number;
      kind: 'prepares_hit';
      to: number;
    }
  | {
      from: number;
      kind: 'prepares_help';
      to: number;
    }
  | {
      from: number;
      kind: 'prepares_shortcut';
      to: number;
    }
  | {
      from: number;
      kind: 'prepares_home';
      to: number;
    }
  | {
      kind: 'unclear';
    }
  | {
      kind: 'only_move';
    }
  | {
      kind: 'all_pass_home';
    }
  | {
      kind: 'nothing_better';
    };
/**
 * Whether a peg must turn into home.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "HomeEntry".
 */
export type HomeEntry = 'optional' | 'automatic';
/**
 * Hitting a teammate that stands on its own in-spot.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "PartnerOnInSpot".
 */
export type PartnerOnInSpot = 'blocks' | 'bounces';
/**
 * How far a game has got.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Phase".
 */
export type Phase = 'cut' | 'play' | 'over';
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
 * An event as it is sent, in a diff and in the log.
 *
 * This interface was referenced by `undefined`'s JSON-Schema definition
 * via the `patternProperty` "^\d+$".
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Event".
 */
export type Event = {
  /**
   * For a play, one for each of its `moves`. Absent if all are walks onto empty holes.
   */
  effects?: Effect[];
  /**
   * For a line of chat, who said it.
   */
  member?: MemberId;
} & Event1;
export type Event1 =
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
  | {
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
      type: 'chat';
    }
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
  | 'lobby'
  | 'deputy'
  | 'host_returned'
  | 'device_added'
  | 'withdrawn'
  | 'take_back_asked'
  | 'take_back_declined'
  | 'take_back_lapsed'
  | 'taken_back'
  | 'end_lapsed'
  | 'request_lapsed'
  | 'take_back_withdrawn'
  | 'take_back_overtaken'
  | 'take_back_unheard'
  | 'take_backs_off';
/**
 * What a table is for, which decides who may do what there.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TableKind".
 */
export type TableKind = 'friends' | 'strangers' | 'practice' | 'round';
/**
 * What a newcomer asks for: any bot's seat, one person's seat, or to be another device of that person.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "RequestKind".
 */
export type RequestKind = 'bot' | 'person' | 'device';
/**
 * A way to use a card.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CardUse".
 */
export type CardUse = 'come_out' | 'walk' | 'split' | 'swap' | 'joker' | 'discard' | 'corner';
/**
 * Something that a player may do on this device, whenever the table is at the right stage for it.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Permission".
 */
export type Permission =
  | 'manage'
  | 'start'
  | 'rematch'
  | 'pause'
  | 'take_seat'
  | 'take_over'
  | 'hand_over'
  | 'reissue'
  | 'remove_absent'
  | 'leave'
  | 'keep_group'
  | 'another_game';
/**
 * Why one action is better than another. A kind states a fact about one of the two, or how the better one changes a
 * chance, in percent.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Explanation".
 */
export type Explanation =
  | {
      kind: 'wins';
    }
  | {
      holes: number;
      kind: 'hits_opponent';
    }
  | {
      holes: number;
      kind: 'helps_partner';
    }
  | {
      kind: 'enters_home';
    }
  | {
      holes: number;
      kind: 'shortcut';
    }
  | {
      kind: 'comes_out';
    }
  | {
      card: Card;
      kind: 'lines_up';
    }
  | {
      kind: 'ready_to_back_up';
    }
  | {
      kind: 'waits_for_eight';
    }
  | {
      kind: 'makes_room';
    }
  | {
      holes: number;
      kind: 'gains_holes';
    }
  | {
      card: Card;
      kind: 'aims';
    }
  | {
      kind: 'passes_home';
    }
  | {
      kind: 'blocks_home';
    }
  | {
      holes: number;
      kind: 'sets_partner_back';
    }
  | {
      holes: number;
      kind: 'in_front';
    }
  | {
      kind: 'on_come_out';
    }
  | {
      card: Card;
      kind: 'spends';
    }
  | {
      card: Card;
      kind: 'spends_only';
    }
  | {
      from: number;
      kind: 'avoids_hit';
      to: number;
    }
  | {
      from: number;
      kind: 'avoids_passing';
      to: number;
    }
  | {
      from: number;
      kind: 'denies_shortcut';
      to: number;
    }
  | {
      from: number;
      kind: 'prepares_hit';
      to: number;
    }
  | {
      from: number;
      kind: 'prepares_help';
      to: number;
    }
  | {
      from: number;
      kind: 'prepares_shortcut';
      to: number;
    }
  | {
      from: number;
      kind: 'prepares_home';
      to: number;
    }
  | {
      kind: 'forced';
    }
  | {
      kind: 'close';
    }
  | {
      kind: 'unclear';
    };
/**
 * What a review calls a turn.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Verdict".
 */
export type Verdict = 'forced' | 'best' | 'close' | 'mistake';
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
      /**
       * For `hint`, what the action does, and with which pegs. Absent for a cut.
       */
      advice?: Advice;
      id: CommandId;
      /**
       * For `hint`, the action as `you.legal` would list it. For `list_plays`, the plays that were asked for.
       */
      legal?: LegalAction[];
      /**
       * For `hint`, why. Absent for a cut, and when the server is too busy to search.
       */
      reason?: Explanation;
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
    }
  | {
      from: number;
      game: number;
      points: number[][];
      type: 'chances';
    }
  | {
      counts: ReactionCount[];
      type: 'reactions';
    }
  | {
      callers: Caller[];
      ice_servers: IceServer[];
      type: 'call';
      you: CallerId;
    }
  | {
      type: 'call_ended';
    }
  | {
      data: string;
      from: CallerId;
      type: 'signal';
    };
/**
 * The integer that a client gives a command, to match it with its answer.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CommandId".
 */
export type CommandId = number;
/**
 * Why a well-written sheet can't be played.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Fault".
 */
export type Fault =
  | {
      cause: 'swaps_and_splits';
      rank: Rank;
    }
  | {
      cause: 'indivisible';
      rank: Rank;
    }
  | {
      cause: 'no_way_to_split';
      rank: Rank;
    }
  | {
      cause: 'nothing_comes_out';
    }
  | {
      cause: 'nothing_walks_one';
    };
/**
 * What a card is worth. Only the rank matters to a move.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Rank".
 */
export type Rank = string;

/**
 * Every message of the Pegs protocol.
 */
export interface Protocol {
  circle: CircleBodies;
  claim: Claim;
  command: Command;
  comparison: Comparison;
  config: Config;
  device_seats: DeviceSeats;
  device_update: DeviceUpdate;
  error_body: ErrorBody;
  featured_game: FeaturedGame;
  game_record: GameRecord;
  join_table: JoinTable;
  new_comparison: NewComparison;
  new_practice: NewPractice;
  new_report: NewReport;
  new_table: NewTable;
  nudged: Nudged;
  play_now: PlayNow;
  push_info: PushInfo;
  qr_code: QrCode;
  qr_request: QrRequest;
  review: Review;
  review_progress: ReviewProgress;
  seat_asked: SeatAsked;
  seat_given: SeatGiven;
  seat_request: SeatRequest;
  server_message: ServerMessage;
  sheet_reading: SheetReading;
  subscribe: Subscribe;
  table_created: TableCreated;
  table_list: TableList;
  table_preview: TablePreview;
  unsubscribe: Unsubscribe;
}
/**
 * Every body that concerns circles.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CircleBodies".
 */
export interface CircleBodies {
  action: CircleAction;
  admission: Admission;
  changes: ChangeList;
  chart: Chart;
  check_in: CheckIn;
  door: Door;
  games: GameList;
  ladder: Ladder;
  make_teams: MakeTeams;
  member_claim: MemberClaim;
  new_circle: NewCircle;
  new_circle_table: NewCircleTable;
  new_device: NewDevice;
  new_link: NewLink;
  new_member: NewMember;
  new_night: NewNight;
  new_result: NewResult;
  new_round: NewRound;
  night: NightPage;
  night_action: NightAction;
  page: CirclePage;
  pairs: PairList;
  private_link: PrivateLink;
  seasons: SeasonList;
  sit_down: SitDown;
  tally: Tally;
  tally_reading: TallyReading;
  tally_refusal: TallyRefusal;
}
/**
 * The settings to change.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CircleChanges".
 */
export interface CircleChanges {
  call_link?: string;
  closed?: boolean;
  ladder?: boolean;
  largest_table?: TableSize;
  next_night?: number;
  rules?: Sheet;
  rules_locked?: boolean;
  seats?: TableSize;
  teams?: Pairing;
  time_zone?: string;
  title?: string;
  utc_offset?: number;
  weekly?: boolean;
}
/**
 * The `rules` of a table or a circle: the keys that differ from the standard game, and the sheet's name.
 *
 * ```
 * use pegs_engine::TableSize;
 * use pegs_protocol::Sheet;
 * use serde_json::json;
 *
 * let sheet = Sheet::from_json(&json!({"name": " Friday ", "hand": 4, "jokers": 2}), TableSize::Four)?;
 * assert_eq!(json!(sheet), json!({"name": "Friday", "hand": 4}));
 * # Ok::<(), pegs_protocol::Error>(())
 * ```
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Sheet".
 */
export interface Sheet {
  /**
   * By rank, the powers that differ from what the other keys give it.
   */
  cards?: {
    [k: string]: CardChanges;
  };
  /**
   * How many decks are shuffled together.
   */
  decks?: Decks;
  /**
   * When cards are drawn.
   */
  draw?: DrawTime;
  /**
   * How far J, Q and K move.
   */
  faces?: Faces;
  /**
   * The cards that a player chooses from.
   */
  hand?: HandSize;
  /**
   * Whether a peg may pass its home.
   */
  home_entry?: Entry;
  /**
   * Whether a playable joker forbids a discard.
   */
  joker?: JokerRule;
  /**
   * The jokers in each deck.
   */
  jokers?: Jokers;
  /**
   * The discards in a row after which any card brings a peg out.
   */
  mercy?: Mercy;
  /**
   * What its players call it.
   */
  name?: string;
  /**
   * Whether a 9 splits.
   */
  nine?: Nine;
  /**
   * Each colour begins with a peg on its come-out.
   */
  one_out?: boolean;
  /**
   * What happens on landing on a teammate.
   */
  partner_hit?: PartnerHit;
  /**
   * What happens when a hit teammate's in-spot holds its own colour.
   */
  partner_on_in_spot?: TakenInSpot;
  /**
   * The pegs of each colour that begin at the back of home.
   */
  pegs_home?: PegsHome;
  /**
   * What the players move. No move depends on it.
   */
  pieces?: Pieces;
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
  /**
   * What the players call the start and the home. No move depends on it.
   */
  words?: Words;
}
/**
 * The powers in which a card differs from what the other keys give it.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CardChanges".
 */
export interface CardChanges {
  /**
   * A peg may go from a corner to the next one, passing nothing.
   */
  corner?: boolean;
  /**
   * Whether a peg may land on another colour, passing nothing.
   */
  jump?: Jump;
  /**
   * It can't be walked while the colours that the player moves have two or more pegs on the track.
   */
  must_split?: boolean;
  /**
   * It brings a peg from start to its come-out.
   */
  out?: boolean;
  /**
   * How two pegs may share it.
   */
  split?: SplitKind;
  /**
   * A peg on the track may change places with another colour's.
   */
  swap?: boolean;
  /**
   * The counts that one peg may walk.
   */
  walk?: Walks;
}
/**
 * A device's token for a circle, and whose it is.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Admission".
 */
export interface Admission {
  code: TableCode;
  member: MemberId;
  token: string;
}
/**
 * The answer to `GET /api/circles/{code}/changes`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ChangeList".
 */
export interface ChangeList {
  changes: PastChange[];
  title: string;
}
/**
 * The answer to `GET /api/circles/{code}/chart`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Chart".
 */
export interface Chart {
  lines: ChartLine[];
  points: ChartPoint[];
}
/**
 * A member's running totals, one for each point.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ChartLine".
 */
export interface ChartLine {
  member: MemberId;
  played: number[];
  won: number[];
}
/**
 * The game after which the totals were taken.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ChartPoint".
 */
export interface ChartPoint {
  at: number;
  game: number;
}
/**
 * The body of `POST /api/circles/{code}/night/check-in`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CheckIn".
 */
export interface CheckIn {
  leave?: boolean;
  member?: MemberId;
  partner?: MemberId;
  wooden?: boolean;
}
/**
 * What anyone with a circle's link is shown.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Door".
 */
export interface Door {
  closed: boolean;
  declined?: boolean;
  kept_from?: string;
  may_return?: boolean;
  members: NamedMember[];
  title: string;
  unclaimed: string[];
  you?: Visitor;
}
/**
 * A member, by name.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NamedMember".
 */
export interface NamedMember {
  id: MemberId;
  name: string;
}
/**
 * Who a token's holder is, or is waiting to be let in as.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Visitor".
 */
export interface Visitor {
  member: MemberId;
  name: string;
  waiting: boolean;
  word?: string;
}
/**
 * The answer to `GET /api/circles/{code}/games`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "GameList".
 */
export interface GameList {
  games: PastGame[];
  next?: number;
}
/**
 * A game of the history. `winner` is a place in `teams`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "PastGame".
 */
export interface PastGame {
  at: number;
  ended?: PastEnding;
  entered_by?: PastPlayer;
  number: number;
  on_time?: boolean;
  replay?: ReplayAddress;
  rounds: number;
  struck: boolean;
  teams: PastPlayer[][];
  winner?: number;
}
/**
 * Who ended a game that nobody won, and who was not there to be asked.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "PastEnding".
 */
export interface PastEnding {
  by: PastPlayer;
  without: PastPlayer[];
}
/**
 * A person without `member` is a guest, and one without `name` has had it erased.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "PastPlayer".
 */
export interface PastPlayer {
  hits: number;
  kind: Kind;
  member?: MemberId;
  name?: string;
}
/**
 * Where a game's record is.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ReplayAddress".
 */
export interface ReplayAddress {
  game: number;
  table: TableCode;
}
/**
 * The answer to `GET /api/circles/{code}/ladder`, best first.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Ladder".
 */
export interface Ladder {
  ratings: Rating[];
}
/**
 * One member's rating. It is `provisional` while it rests on few games.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Rating".
 */
export interface Rating {
  id: MemberId;
  name: string;
  played: number;
  provisional: boolean;
  rating: number;
}
/**
 * The body of `POST /api/circles/{code}/tables/{table}/teams`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "MakeTeams".
 */
export interface MakeTeams {
  teams: Pairing;
}
/**
 * The body of `POST /api/circles/{code}/claims`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "MemberClaim".
 */
export interface MemberClaim {
  browser?: string;
  device?: string;
  member: MemberId;
}
/**
 * The body of `POST /api/circles`. It needs `name`, or else the `table` whose group is to be kept.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NewCircle".
 */
export interface NewCircle {
  browser?: string;
  device?: string;
  name?: string;
  table?: TableCode;
  time_zone?: string;
  title: string;
  utc_offset?: number;
}
/**
 * The body of `POST /api/circles/{code}/tables`. What is left out is as usual in the circle.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NewCircleTable".
 */
export interface NewCircleTable {
  colour?: Colour;
  people?: number;
  public?: boolean;
  rules?: Sheet;
  seats?: TableSize;
  spare?: Spare;
}
/**
 * The body of `POST /api/circles/{code}/devices`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NewDevice".
 */
export interface NewDevice {
  browser?: string;
  device?: string;
}
/**
 * The body of `POST /api/circles/{code}/links`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NewLink".
 */
export interface NewLink {
  member?: MemberId;
}
/**
 * The body of `POST /api/circles/{code}/members`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NewMember".
 */
export interface NewMember {
  browser?: string;
  device?: string;
  name: string;
}
/**
 * The body of `POST /api/circles/{code}/night`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NewNight".
 */
export interface NewNight {
  fill?: Fill;
  format?: NightFormat & string;
  minutes?: number;
  seats?: TableSize;
  wooden?: boolean;
}
/**
 * The body of `POST /api/circles/{code}/results`: a game on a wooden board. `winner` is a place in `teams`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NewResult".
 */
export interface NewResult {
  at?: number;
  teams: MemberId[][];
  winner: number;
}
/**
 * The body of `POST /api/circles/{code}/night/rounds`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NewRound".
 */
export interface NewRound {
  round?: number;
}
/**
 * The answer to `GET /api/circles/{code}/night`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NightPage".
 */
export interface NightPage {
  bracket: BracketMatch[][];
  fill: Fill;
  forfeits: number[];
  format: NightFormat;
  is_complete: boolean;
  may_check_in: boolean;
  may_end_round: boolean;
  may_start_round: boolean;
  minutes: number;
  on_wood: MemberId[];
  opened_at: number;
  pairs: MemberId[][];
  present: MemberId[];
  rounds: Round[];
  seats: TableSize;
  standings: Placing[];
  status: NightStatus;
  time: number;
  winners: MemberId[];
  wooden: boolean;
}
/**
 * A match of a knock-out. Its sides and its winner are places in `pairs`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "BracketMatch".
 */
export interface BracketMatch {
  is_bye: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  sides: number[];
  winner?: number;
}
/**
 * One round of a night.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Round".
 */
export interface Round {
  byes: MemberId[];
  ends_at?: number;
  is_over: boolean;
  round: number;
  tables: RoundTable[];
}
/**
 * One table of a round. A seat without a member is a bot's, or on a wooden board a teammate's second colour.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "RoundTable".
 */
export interface RoundTable {
  code?: TableCode;
  entered_by?: MemberId;
  is_over: boolean;
  live?: CircleTable;
  number: number;
  on_time?: boolean;
  seats: MemberId[];
  teams: MemberId[][];
  winner?: number;
  wooden: boolean;
}
/**
 * A table that is in use.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CircleTable".
 */
export interface CircleTable {
  changed_at?: number;
  code: TableCode;
  free: number;
  is_earlier?: boolean;
  opened_at: number;
  paused?: boolean;
  players: CircleSeat[];
  progress?: number[];
  size: TableSize;
  status: Status;
  turn?: Seat;
}
/**
 * A filled seat. A person without `member` is a guest.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CircleSeat".
 */
export interface CircleSeat {
  connected: boolean;
  kind: Kind;
  member?: MemberId;
  name: string;
  seat: Seat;
  seated_as?: string;
  stand_in?: boolean;
  team: Team;
}
/**
 * One person's games in a night or a season. Equal scores share a place.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Placing".
 */
export interface Placing {
  id: MemberId;
  name: string;
  place: number;
  played: number;
  won: number;
}
/**
 * What can still be changed between rounds.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NightOptions".
 */
export interface NightOptions {
  fill?: Fill;
  minutes?: number;
  wooden?: boolean;
}
/**
 * The answer to `GET /api/circles/{code}`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CirclePage".
 */
export interface CirclePage {
  closed: boolean;
  code: TableCode;
  devices: DeviceInfo[];
  former: Standing[];
  games: number;
  has_night?: boolean;
  knockout_waits?: boolean;
  links?: LinkInfo[];
  members: Standing[];
  now: CircleNow;
  records: Feat[];
  seasons?: Season[];
  settings: CircleSettings;
  title: string;
  unclaimed: TallyLine[];
  version: string;
  year: number;
  you: CircleYou;
}
/**
 * A device that is signed in, or that can get in with its seat at the table whose group was kept.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "DeviceInfo".
 */
export interface DeviceInfo {
  added_at: number;
  from_table?: boolean;
  id: number;
  label?: string;
  may_sign_out?: boolean;
  member: MemberId;
  provisional_until?: number;
  seen_at?: number;
  shared_with?: MemberId[];
  spared?: MemberId[];
  stops_links?: boolean;
  word?: string;
}
/**
 * One person's games. `played` and `won` include the opening tally.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Standing".
 */
export interface Standing {
  best_streak: number;
  id: MemberId;
  known?: boolean;
  name: string;
  no_device?: boolean;
  organiser: boolean;
  played: number;
  streak: number;
  won: number;
  year: GameCount;
}
/**
 * Games played, and how many of them were won.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "GameCount".
 */
export interface GameCount {
  played: number;
  won: number;
}
/**
 * A member's private link.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "LinkInfo".
 */
export interface LinkInfo {
  id: number;
  member: MemberId;
}
/**
 * The answer to `GET /api/circles/{code}/now`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CircleNow".
 */
export interface CircleNow {
  here: MemberId[];
  is_late?: boolean;
  latecomers?: MemberId[];
  line_requests?: LineRequest[];
  next: NextStep;
  night?: NightNow;
  regrouping?: Regrouping;
  requests: WaitingDevice[];
  tables: CircleTable[];
  time: number;
  unconfirmed?: DeviceInfo[];
  version: string;
  watch?: TableCode;
}
/**
 * A new member who may own a line of the opening tally, or the games of the `former` member of that name.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "LineRequest".
 */
export interface LineRequest {
  former?: boolean;
  line: string;
  member: MemberId;
  word?: string;
}
/**
 * One member's part in tonight's club night.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NightNow".
 */
export interface NightNow {
  checked_in: boolean;
  ends_at?: number;
  has_bye: boolean;
  is_out: boolean;
  round: number;
  status: NightStatus;
  table?: RoundTable;
}
/**
 * Better tables for those who are between games: the members at each, and its size with guests.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Regrouping".
 */
export interface Regrouping {
  may_accept: boolean;
  sizes: number[];
  tables: MemberId[][];
  without: MemberId[];
}
/**
 * A device that waits to be let in as a member's.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "WaitingDevice".
 */
export interface WaitingDevice {
  as_unknown?: boolean;
  at: number;
  id: number;
  label?: string;
  may_answer?: boolean;
  member: MemberId;
  word?: string;
}
/**
 * One of a circle's records, and who set it first.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Feat".
 */
export interface Feat {
  at: number;
  game: number;
  kind: FeatKind;
  members: MemberId[];
  value: number;
}
/**
 * A named stretch of a circle's games. One that is under way has no `to`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Season".
 */
export interface Season {
  from: number;
  id: number;
  name: string;
  to?: number;
}
/**
 * How a circle usually plays.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CircleSettings".
 */
export interface CircleSettings {
  call_link?: string;
  ladder?: boolean;
  largest_table?: TableSize;
  next_night?: number;
  rules: Sheet;
  rules_locked?: boolean;
  seats: TableSize;
  teams: Pairing;
  time_zone?: string;
  utc_offset: number;
  weekly?: boolean;
}
/**
 * One person's games from before the circle was made.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TallyLine".
 */
export interface TallyLine {
  member?: MemberId;
  name: string;
  played: number;
  won: number;
}
/**
 * Who is asking.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CircleYou".
 */
export interface CircleYou {
  device: number;
  has_link: boolean;
  may?: CirclePermission[];
  member: MemberId;
  provisional_until?: number;
}
/**
 * The answer to `GET /api/circles/{code}/pairs`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "PairList".
 */
export interface PairList {
  pairs: Pair[];
}
/**
 * Two members' games as partners and as opponents.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Pair".
 */
export interface Pair {
  against: HeadToHead;
  /**
   * @minItems 2
   * @maxItems 2
   */
  members: MemberId[];
  together: GameCount;
}
/**
 * Games as opponents: the first member `won` some, and `lost` some to the second.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "HeadToHead".
 */
export interface HeadToHead {
  lost: number;
  played: number;
  won: number;
}
/**
 * The secret of a private link.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "PrivateLink".
 */
export interface PrivateLink {
  pass: string;
}
/**
 * The answer to `GET /api/circles/{code}/seasons`, newest first.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "SeasonList".
 */
export interface SeasonList {
  seasons: SeasonStandings[];
}
/**
 * A season's games. Only one that has ended has champions.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "SeasonStandings".
 */
export interface SeasonStandings {
  champions: MemberId[];
  from: number;
  id: number;
  name: string;
  standings: Placing[];
  to?: number;
}
/**
 * The body of `POST /api/circles/{code}/sit`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "SitDown".
 */
export interface SitDown {
  table?: TableCode;
}
/**
 * The answer to `GET /api/circles/{code}/tally`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Tally".
 */
export interface Tally {
  rows: TallyLine[];
}
/**
 * What was understood of a tally file.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TallyReading".
 */
export interface TallyReading {
  columns?: TallyColumns;
  encoding: string;
  may_count_twice?: boolean;
  problems: TallyProblem[];
  rows: TallyRow[];
  samples?: string[][];
  skipped: number[];
  skipped_names?: string[];
}
/**
 * Which column of a tally file holds what, counted from 0. It takes `name`, and two of the others.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TallyColumns".
 */
export interface TallyColumns {
  lost?: number;
  name?: number;
  played?: number;
  won?: number;
}
/**
 * Why a tally file can't be kept.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TallyProblem".
 */
export interface TallyProblem {
  kind: TallyProblemKind;
  message: string;
  row: number;
  value: string;
}
/**
 * A line of the tally, with its row in the spreadsheet.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TallyRow".
 */
export interface TallyRow {
  member?: MemberId;
  name: string;
  played: number;
  row: number;
  won: number;
}
/**
 * The answer to a tally file that has problems.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TallyRefusal".
 */
export interface TallyRefusal {
  error: Failure;
  problems: TallyProblem[];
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
 * The body of `POST /api/tables/{code}/claims`, by which someone on a new device says who they are.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Claim".
 */
export interface Claim {
  member: MemberId;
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
  rules?: Sheet;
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
 * The options to change; the others stay.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Options".
 */
export interface Options {
  /**
   * An `https` link to the players' call; empty for none.
   */
  call_link?: string;
  /**
   * Whether newcomers are turned away.
   */
  closed?: boolean;
  /**
   * How long bots pause.
   */
  pace?: Pace;
  /**
   * Whether players may follow the chance of winning during a game.
   */
  show_chances?: boolean;
  /**
   * Whether a move can be taken back.
   */
  take_backs?: boolean;
  /**
   * Whether someone who joins gets two seats of one team.
   */
  two_colours?: boolean;
}
/**
 * How one action compares with another, judged as a review would.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Comparison".
 */
export interface Comparison {
  /**
   * The action that was graded.
   */
  action: LegalAction;
  /**
   * How many turns apart the two are.
   */
  gap: number;
  /**
   * Its grade.
   */
  grade: Grade;
  /**
   * How the two differ, if one is clearly better.
   */
  why?: Fact;
}
/**
 * What happens to one peg in a play.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Effect".
 */
export interface Effect {
  /**
   * Why it changes place.
   */
  kind: EffectKind;
  /**
   * The peg.
   */
  peg: Peg;
  /**
   * The peg that it lands on or swaps with.
   */
  target?: Peg;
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
  powers: {
    [k: string]: RankPowers;
  };
  presets: {
    [k: string]: HouseRules;
  };
  public_play: boolean;
  public_url?: string;
  rule_values: {
    [k: string]: unknown[];
  };
  /**
   * Every key of a sheet but `teams` and `cards`, and every power of a card, with its values.
   */
  sheet_values: {
    [k: string]: unknown[];
  };
  /**
   * The sheets to start from, in order.
   */
  sheets: [string, Rules][];
  team_choices: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^\d+$".
     */
    [k: string]: Teams[];
  };
  title_length: number;
}
/**
 * What a rank can do under a table's rules, on any turn.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "RankPowers".
 */
export interface RankPowers {
  /**
   * It brings a peg out of start.
   */
  comes_out: boolean;
  /**
   * It takes a peg from a corner to the next one.
   */
  corner?: boolean;
  /**
   * It jumps onto another colour.
   */
  joker: boolean;
  /**
   * It can't be walked while the colours that the player moves have two or more pegs on the track.
   */
  must_split?: boolean;
  /**
   * A second count that it may walk instead.
   */
  other_walk?: number;
  /**
   * How two pegs share its count.
   */
  split?: Split;
  /**
   * It exchanges two pegs.
   */
  swaps: boolean;
  /**
   * It jumps only from the track, and not from start.
   */
  track_only?: boolean;
  /**
   * The holes that one peg walks; backward if negative.
   */
  walk?: number;
}
/**
 * A count that two pegs share.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Split".
 */
export interface Split {
  /**
   * A part can go backward.
   */
  backward: boolean;
  /**
   * The holes of both parts together.
   */
  holes: number;
  /**
   * Which pegs, and which ways.
   */
  kind?: SplitKind & string;
}
/**
 * Thirteen house rules, from which a [`RuleSet`](crate::RuleSet) can be made. The default is the standard game, and
 * JSON holds only what differs from it.
 *
 * ```
 * use pegs_engine::{Faces, Rules, TableSize};
 * use serde_json::json;
 *
 * let rules = Rules::from_json(&json!({"faces": "ranked"}), TableSize::Four)?;
 * assert_eq!(rules, Rules { faces: Faces::Ranked, ..Rules::default() });
 * assert!(Rules::from_json(&json!({"teams": 3}), TableSize::Four).is_err());
 * # Ok::<(), pegs_engine::RulesError>(())
 * ```
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "HouseRules".
 */
export interface HouseRules {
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
 * The rules of a table: the keys that differ from the standard game.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Rules".
 */
export interface Rules {
  /**
   * By rank, the powers that differ from what the other keys give it.
   */
  cards?: {
    [k: string]: CardChanges;
  };
  /**
   * How many decks are shuffled together.
   */
  decks?: Decks;
  /**
   * When cards are drawn.
   */
  draw?: DrawTime;
  /**
   * How far J, Q and K move.
   */
  faces?: Faces;
  /**
   * The cards that a player chooses from.
   */
  hand?: HandSize;
  /**
   * Whether a peg may pass its home.
   */
  home_entry?: Entry;
  /**
   * Whether a playable joker forbids a discard.
   */
  joker?: JokerRule;
  /**
   * The jokers in each deck.
   */
  jokers?: Jokers;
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
   * What happens on landing on a teammate.
   */
  partner_hit?: PartnerHit;
  /**
   * What happens when a hit teammate's in-spot holds its own colour.
   */
  partner_on_in_spot?: TakenInSpot;
  /**
   * The pegs of each colour that begin at the back of home.
   */
  pegs_home?: PegsHome;
  /**
   * What the players move. No move depends on it.
   */
  pieces?: Pieces;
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
  /**
   * What the players call the start and the home. No move depends on it.
   */
  words?: Words;
}
/**
 * The answer to `POST /api/device`: all that the cookie holds.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "DeviceSeats".
 */
export interface DeviceSeats {
  seats: DeviceSeat[];
}
/**
 * A token that a device holds, and its table.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "DeviceSeat".
 */
export interface DeviceSeat {
  code: string;
  token: string;
}
/**
 * The body of `POST /api/device`: the seats to add to the device's cookie, latest first, and the tokens to drop.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "DeviceUpdate".
 */
export interface DeviceUpdate {
  forget?: string[];
  keep?: DeviceSeat[];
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
 * The answer to `GET /api/tv`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "FeaturedGame".
 */
export interface FeaturedGame {
  /**
   * The exhibition's chances of winning, before the first turn and after each. A live game's come over its socket.
   */
  chances?: number[][];
  exhibition: boolean;
  view: View;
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
 * A line of chat as a view holds it.
 *
 * This interface was referenced by `undefined`'s JSON-Schema definition
 * via the `patternProperty` "^\d+$".
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ChatLine".
 */
export interface ChatLine {
  /**
   * Who said it, wherever they sit now. Some lines stored by the first release don't say.
   */
  member?: MemberId;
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
  ahead?: Team;
  dealer: Seat;
  discard_top?: Card;
  draw_pile: number;
  ended?: Ending;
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
  time_is_up?: boolean;
  turn: Seat;
  turn_id: number;
  turn_since: number;
  undoable?: Seat;
  winner?: Team;
}
/**
 * Who ended a game that nobody won, and who was not there to be asked.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Ending".
 */
export interface Ending {
  by: string;
  without: string[];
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
  among_strangers: boolean;
  another_game?: Seat[];
  away_host?: Seat;
  call?: Seat[];
  call_link?: string;
  closed: boolean;
  code: TableCode;
  decks?: number;
  end_proposal?: ProposalInfo;
  end_votes: Seat[];
  former?: FormerPlayer[];
  games: number;
  hints: boolean;
  host?: Seat;
  host_idle: boolean;
  in_circle?: boolean;
  jokers?: number;
  kind?: TableKind & string;
  pace: Pace;
  paused: boolean;
  powers: {
    [k: string]: RankPowers;
  };
  practice: boolean;
  presence_unknown: boolean;
  public: boolean;
  requests: {
    [k: string]: RequestInfo;
  };
  rules: Sheet;
  rules_locked?: boolean;
  score: number[];
  seats: {
    [k: string]: SeatView;
  };
  show_chances: boolean;
  size: TableSize;
  spectators: number;
  status: Status;
  take_back?: ProposalInfo;
  take_backs: boolean;
  team_choices: Teams[];
  team_seats: Seat[][];
  teams: Teams;
  turn_seconds: number;
  two_colours: boolean;
}
/**
 * A question that waits for other players' answers.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ProposalInfo".
 */
export interface ProposalInfo {
  lapses_at?: number;
  missing: Seat[];
  new_card: boolean;
  seat: Seat;
}
/**
 * Someone who held a seat earlier in this game, or had another name then, and whom the log may tell of.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "FormerPlayer".
 */
export interface FormerPlayer {
  /**
   * A person or a bot.
   */
  kind: Kind;
  /**
   * Absent for a bot.
   */
  member?: MemberId;
  /**
   * What they were called.
   */
  name: string;
  /**
   * The seat.
   */
  seat: Seat;
  /**
   * The `seq` at which the seat or the name changed.
   */
  until: number;
}
/**
 * Someone who waits to be let in.
 *
 * This interface was referenced by `undefined`'s JSON-Schema definition
 * via the `patternProperty` "^\d+$".
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "RequestInfo".
 */
export interface RequestInfo {
  as_member?: boolean;
  kind: RequestKind;
  name: string;
  seat: Seat;
  word?: string;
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
  absent: boolean;
  colour: Colour;
  connected: boolean;
  idle: boolean;
  kind: Kind;
  level?: Level;
  member?: MemberId;
  name: string;
  program?: boolean;
  stand_in: boolean;
  team: Team;
}
/**
 * What only one person may know.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "YouView".
 */
export interface YouView {
  /**
   * @maxItems 6
   */
  cards: CardUses[];
  circle?: TableCode;
  devices?: OtherDevice[];
  /**
   * @maxItems 6
   */
  hand: Card[];
  legal: LegalAction[];
  may?: Permission[];
  /**
   * @maxItems 8
   */
  may_remove?: Seat[];
  member: MemberId;
  /**
   * @maxItems 4
   */
  moving: Seat[];
  other_hands: OtherHand[];
  provisional?: boolean;
  seat: Seat;
  /**
   * @maxItems 8
   */
  seats: Seat[];
  /**
   * @maxItems 6
   */
  unplayable: Unplayable[];
}
/**
 * What a card can do on this turn.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CardUses".
 */
export interface CardUses {
  /**
   * The uses that are legal now.
   *
   * @maxItems 6
   */
  can: CardUse[];
  /**
   * The card.
   */
  card: Card;
}
/**
 * Another device of the same person, which this one may sign out.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "OtherDevice".
 */
export interface OtherDevice {
  /**
   * What `confirm_device` and `sign_out_device` name it by.
   */
  id: number;
  /**
   * Someone else let it in, and its person has yet to confirm it.
   */
  provisional: boolean;
}
/**
 * The cards of another seat of the same person.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "OtherHand".
 */
export interface OtherHand {
  /**
   * Its cards.
   *
   * @maxItems 6
   */
  hand: Card[];
  /**
   * The seat.
   */
  seat: Seat;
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
 * A record as a server gives it: the game, and who played each turn.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "GameRecord".
 */
export interface GameRecord {
  /**
   * Whose game it was, as a circle counts it: for each seat, whoever held it for most of its turns. Someone with two
   * colours is listed once. Earlier releases' records don't have it.
   */
  credited?: RecordedPlayer[];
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
   * Who ended a game that nobody won.
   */
  ended?: Ending;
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
   * Everyone who took a turn, once for each seat that they played.
   */
  players: RecordedPlayer[];
  /**
   * What each rank could do. Earlier releases' records don't have it.
   */
  powers?: {
    [k: string]: RankPowers;
  };
  /**
   * It began in the middle of another game, whose cards were known. It counts for nothing, and doesn't verify.
   */
  practice?: boolean;
  /**
   * The rules that differ from the standard game.
   */
  rules: Rules;
  /**
   * Each seat's team.
   */
  seat_teams: Team[];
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
   * One for each of `turns`.
   */
  turn_details: TurnDetail[];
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
 * Someone who took turns at a seat.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "RecordedPlayer".
 */
export interface RecordedPlayer {
  /**
   * A person or a bot.
   */
  kind: Kind;
  /**
   * The person who held the seat, by their latest id at the table. Absent for a bot's own seat, and in earlier
   * releases' records.
   */
  member?: MemberId;
  /**
   * Their name, or for a stand-in the name of the person that it played for.
   */
  name: string;
  /**
   * The seat.
   */
  seat: Seat;
  /**
   * A bot that played for a person.
   */
  stand_in: boolean;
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
 * Who took a turn, and what it did to each peg.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "TurnDetail".
 */
export interface TurnDetail {
  /**
   * One for each of the turn's `moves`. Absent if all are walks onto empty holes.
   */
  effects?: Effect[];
  /**
   * An index into `players`.
   */
  player: number;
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
 * Asks how two actions compare at one turn of a finished game.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NewComparison".
 */
export interface NewComparison {
  /**
   * The action to grade.
   */
  action: Action;
  /**
   * The action to grade it against.
   */
  against: Action;
  /**
   * An index into the record's `turns`.
   */
  turn: number;
}
/**
 * Asks for a practice table that begins at one turn of a finished game.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NewPractice".
 */
export interface NewPractice {
  /**
   * Who takes that turn's seat.
   */
  name: string;
  /**
   * Other seats of that team for them to play, such as their second colour.
   */
  seats?: Seat[];
  /**
   * An index into the record's `turns`.
   */
  turn: number;
}
/**
 * The body of `POST /api/tables/{code}/reports`, which has one of the two.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NewReport".
 */
export interface NewReport {
  line?: number;
  member?: MemberId;
}
/**
 * The body of `POST /api/tables`. It needs `seats` or `people`, which then decides the size and the teams.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "NewTable".
 */
export interface NewTable {
  colour?: Colour;
  name: string;
  people?: number;
  public?: boolean;
  rules?: Sheet;
  seats?: TableSize;
  spare?: Spare;
}
/**
 * The answer to `POST /api/tables/{code}/nudge`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Nudged".
 */
export interface Nudged {
  /**
   * Whether a push service has accepted this turn's nudge for one of those devices.
   */
  sent?: boolean;
  /**
   * Whether any of the player's devices takes notifications.
   */
  subscribed: boolean;
}
/**
 * The body of `POST /api/play`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "PlayNow".
 */
export interface PlayNow {
  /**
   * Tables at which the visitor doesn't want to be seated.
   */
  avoid?: TableCode[];
  name: string;
  quick?: boolean;
}
/**
 * The answer to `GET /api/push`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "PushInfo".
 */
export interface PushInfo {
  /**
   * The server's public key in base64url; absent if push is turned off.
   */
  key?: string;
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
 * What a game's turns were worth. Amounts are in turns.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Review".
 */
export interface Review {
  /**
   * The chances before the first turn, and after each.
   */
  chances: number[][];
  /**
   * One for each of the record's `players`.
   */
  players: ReviewedPlayer[];
  /**
   * Each seat's team.
   */
  seat_teams: Team[];
  /**
   * Who sat where when the game ended.
   */
  seats: RecordedSeat[];
  /**
   * The number of seats.
   */
  size: TableSize;
  /**
   * One for each of the record's turns.
   */
  turns: ReviewedTurn[];
  /**
   * 2 since moments have `why` and `advice`. It comes first, so that a stored review shows it without being parsed.
   */
  version?: number;
}
/**
 * How one player did at one seat.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ReviewedPlayer".
 */
export interface ReviewedPlayer {
  /**
   * Their best move, if one stood out. In a review from before version 2, it stood out only if it has `why`.
   */
  best?: Moment;
  /**
   * Their turns that were not forced.
   */
  choices: number;
  /**
   * Up to three mistakes, the costliest first.
   */
  costliest: Moment[];
  /**
   * A person or a bot.
   */
  kind: Kind;
  /**
   * The loss of all their turns.
   */
  loss: number;
  /**
   * The luck of all their turns.
   */
  luck: number;
  /**
   * The person who held the seat, by their latest id at the table. Absent for a bot's own seat, and in earlier
   * releases' records.
   */
  member?: MemberId;
  /**
   * How many of those were mistakes.
   */
  mistakes: number;
  /**
   * Their name, or for a stand-in the name of the person that it played for.
   */
  name: string;
  /**
   * The seat.
   */
  seat: Seat;
  /**
   * A bot that played for a person.
   */
  stand_in: boolean;
}
/**
 * A turn with all that is needed to draw it.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Moment".
 */
export interface Moment {
  /**
   * What a hint would say of the better.
   */
  advice?: Advice;
  /**
   * How far apart the two are.
   */
  gap: number;
  /**
   * The player's cards.
   *
   * @maxItems 6
   */
  hand: Card[];
  /**
   * For a mistake the better action; for a best move the next best.
   */
  other: LegalAction;
  /**
   * Each seat's pegs before it.
   */
  pegs: Place[][];
  /**
   * What they did.
   */
  played: LegalAction;
  /**
   * Why the better of the two is better, without naming a peg.
   */
  reason: Explanation;
  /**
   * An index into `turns`.
   */
  turn: number;
  /**
   * How the two differ: a fault of the worse, or else a fact about the better.
   */
  why?: Fact;
}
/**
 * What a hint says about its move.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Advice".
 */
export interface Advice {
  /**
   * What the move does.
   */
  does: Fact;
  /**
   * A reason for it, unless `does` is the reason. A [fault](Fact::is_fault) here is that of another move.
   */
  why?: Fact;
}
/**
 * One turn, judged on what its player knew.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ReviewedTurn".
 */
export interface ReviewedTurn {
  /**
   * The best action found, which may be the one taken.
   */
  best: Action;
  /**
   * How much worse the action was than `best`; 0 or more.
   */
  loss: number;
  /**
   * How much better than average the turn's new cards were.
   */
  luck: number;
  /**
   * Who took it.
   */
  seat: Seat;
  /**
   * What to call it.
   */
  verdict: Verdict;
}
/**
 * The answer while a review is being made.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ReviewProgress".
 */
export interface ReviewProgress {
  /**
   * The turns judged so far.
   */
  done: number;
  /**
   * The game's turns.
   */
  total: number;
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
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "SeatRequest".
 */
export interface SeatRequest {
  name: string;
  seat: Seat;
}
/**
 * How many spectators have just reacted in one way.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "ReactionCount".
 */
export interface ReactionCount {
  count: number;
  reaction: Reaction;
}
/**
 * A device in a call.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Caller".
 */
export interface Caller {
  /**
   * Where a `signal` for it is sent.
   */
  id: CallerId;
  /**
   * The people at that device.
   */
  members: MemberId[];
  /**
   * It says that its microphone is on.
   */
  microphone: boolean;
}
/**
 * A STUN or TURN server, in the form that `RTCPeerConnection` takes.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "IceServer".
 */
export interface IceServer {
  /**
   * For TURN: a short-lived password.
   */
  credential?: string;
  /**
   * Its addresses.
   */
  urls: string[];
  /**
   * For TURN.
   */
  username?: string;
}
/**
 * The answer to `POST /api/sheets`: what a sheet comes to, so that a page can show it and know no rule.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "SheetReading".
 */
export interface SheetReading {
  /**
   * By rank, every power as a sheet writes it.
   */
  cards: {
    [k: string]: CardPowers;
  };
  /**
   * Why it can't be played.
   */
  fault?: Fault;
  /**
   * The same, as a table's view has it.
   */
  powers: {
    [k: string]: RankPowers;
  };
  /**
   * The sheet, with only what differs from the standard game.
   */
  rules: Sheet;
}
/**
 * What a card of one rank may do under a [`RuleSet`](crate::RuleSet).
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "CardPowers".
 */
export interface CardPowers {
  /**
   * A peg may go from a corner to the next one, passing nothing.
   */
  corner: boolean;
  /**
   * Whether a peg may land on another colour, passing nothing.
   */
  jump: Jump;
  /**
   * It can't be walked while the colours that the player moves have two or more pegs on the track.
   */
  must_split: boolean;
  /**
   * The holes that the two parts of a split add up to.
   */
  number: number;
  /**
   * It brings a peg from start to its come-out.
   */
  out: boolean;
  /**
   * How two pegs may share it.
   */
  split: SplitKind;
  /**
   * A peg on the track may change places with another colour's.
   */
  swap: boolean;
  /**
   * The counts that one peg may walk.
   */
  walk: Walks;
}
/**
 * The body of `POST …/subscriptions`: a browser's `PushSubscription` as JSON, and the language to write in.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Subscribe".
 */
export interface Subscribe {
  endpoint: string;
  keys: SubscriptionKeys;
  language?: string;
}
/**
 * What a message is encrypted with, in base64url.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "SubscriptionKeys".
 */
export interface SubscriptionKeys {
  auth: string;
  p256dh: string;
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
  rules: HouseRules;
  /**
   * All the rules, if there is more to them.
   */
  sheet?: Rules;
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
  /**
   * When the table last changed, in milliseconds since 1970.
   */
  changed_at?: number;
  /**
   * By team, the percentage of the way home; absent in the lobby.
   */
  progress?: number[];
  table: TableView;
  you?: Membership;
}
/**
 * Who a token's holder is at a table.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Membership".
 */
export interface Membership {
  circle?: TableCode;
  member: MemberId;
  name: string;
  on_turn: boolean;
  request?: number;
  seats: Seat[];
  word?: string;
}
/**
 * The body of `POST /api/push/unsubscribe`.
 *
 * This interface was referenced by `Protocol`'s JSON-Schema
 * via the `definition` "Unsubscribe".
 */
export interface Unsubscribe {
  endpoint: string;
}
