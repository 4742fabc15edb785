/**
 * The JSON that the site sends. Do not edit this comment: `python -m tests.frontend.browser_types` writes it.
 *
 * @typedef {{first_move_s: number | null, no_show: "abort" | "forfeit",
 *   forbidden: ("draw" | "takeback" | "rematch" | "abort" | "give_time" | "chat")[], watchers: string,
 *   guarded: boolean, holidays: boolean, legs: number}} Policy
 * @typedef {{position: string, turn: string}} Start
 * @typedef {{side: string | null, move: string, captures: string[]}} Move
 * @typedef {Move & {position: string}} RecordedMove
 * @typedef {{pieces: string, counts?: Record<string, number>, dice?: number[], held?: string, removing?: boolean,
 *   prompt?: string, button?: string}} SceneJson
 * @typedef {{type: "presence", present: Record<string, boolean>, claim_in_ms: number | null}} Presence
 * @typedef {{kind: "draw" | "takeback" | "rematch", by: string}} Offer
 * @typedef {{name: string, kind: string, closed?: boolean, bot?: boolean}} Player
 * @typedef {{initial_s?: number, increment_s?: number, days?: number, least_s?: number, most_s?: number,
 *   periods?: number, period_s?: number}} Clock
 * @typedef {{before: number, change: number}} RatingChange
 * @typedef {{winner: string | null, reason: string}} Outcome
 * @typedef {{id: string, variant: string, custom: boolean, status: "waiting" | "playing" | "over", ply: number,
 *   players: Record<string, Player | null>, clock: Clock | null, rated: boolean,
 *   rating_changes: Record<string, RatingChange> | null, position: string, outcome: Outcome | null,
 *   created_at: string}} Summary
 * @typedef {{position: string, scene: SceneJson, turn: string, to_move: string, legal: string[], last: Move | null,
 *   repetitions: number, marks: Record<string, string[]>, outcome: Outcome | null}} Position
 * @typedef {{reserve_ms?: Record<string, number>, periods_left?: Record<string, number>}} Reserves
 * @typedef {Summary & Position & Reserves & {type: "state", version: number, turn_id: number, invited: string | null,
 *   forced: Move[], remaining_ms: Record<string, number> | null, running: string | null,
 *   paused: "umpire" | "holiday" | "teacher" | null, computer_stall: "in_play" | "failed" | null, offer: Offer | null,
 *   offer_id: number | null, rematch: string | null}} GameState
 * @typedef {GameState & {source: string, policy: Policy, start: Start, rules: Record<string, any>,
 *   moves: RecordedMove[], scenes: SceneJson[], presence: Presence}} WholeGame
 * @typedef {{type: "chat", id: number, side: string, name: string, text: string}} ChatLine
 * @typedef {{open: boolean, muted: boolean, read: number, lines: ChatLine[]}} Chat
 * @typedef {{id: number, player: Player, variants: string[], clocks: (Clock | null)[], rated: boolean | null,
 *   bots: boolean, live: boolean}} Seek
 * @typedef {{game: string, live: boolean}} NewGame
 * @typedef {{game: string, by: string, bot: boolean, variant: string, custom: boolean, clock: Clock | null,
 *   rated: boolean, legs: number, side: string}} Challenge
 * @typedef {{id: number, kind: string, text: string, link: string | null, game: string | null, by: string | null,
 *   opens: boolean}} Notice
 * @typedef {{type: "lobby", own_seeks: Seek[], found: boolean, new_games: NewGame[], challenges: Challenge[],
 *   notices: Notice[], revision: string}} LobbyNews
 * @typedef {{moves: string[], win_chance: number, ends_in: number | null}} Line
 * @typedef {{side: string | null, move: string, win_chance: number, best: string | null, best_line: Line | null,
 *   judgement: "inaccuracy" | "mistake" | "blunder" | "missed_win" | null, why: string | null,
 *   proven: boolean}} JudgedMove
 * @typedef {{status: "queued" | "running" | "failed" | "done" | "none", done: number, total: number,
 *   start_win_chance: number | null, moves: JudgedMove[], fitted: boolean, engine: number | null,
 *   outdated: boolean}} Review
 * @typedef {{lines: Line[], tried: JudgedMove | null, fitted: boolean}} Analysis
 * @typedef {{text: string, revision: number}} Note
 * @typedef {{id: string, name: string, format: string, status: string, stage: number, group: number, round: number,
 *   leg: number, legs: number, points: Record<string, number>, moves_to_beat: number | null,
 *   next_game: string | null}} LegPlace
 * @typedef {{type: "board", game: string, version: number, to_move: string, paused: boolean, scene: SceneJson}} Board
 * @typedef {{text: string, move: string | null, points: string[]}} Warning
 * @typedef {{warning: Warning | null}} Coach
 * @typedef {{opponent: string, name: string, side: string}} Step
 * @typedef {{rating: number, deviation: number, provisional: boolean, solved: number, failed: number, streak: number,
 *   best_streak: number}} Solver
 * @typedef {{solver: Solver | null, rating_change: number | null}} Progress
 * @typedef {Progress & {status: "going" | "solved" | "failed", reply: string | null, positions: Position[],
 *   why: string | null}} Attempt
 * @typedef {Progress & {moves: string[], positions: Position[], why: string}} Solution
 */

/**
 * The sockets' own messages, and what the pages add.
 *
 * @typedef {Position["marks"]} Marks
 * @typedef {{type: "pong", remaining_ms: GameState["remaining_ms"], version: number}} Pong
 * @typedef {{type: "refused", code: string, message: string, action_id?: string}} Refused
 * @typedef {{type: "done", action_id: string}} Done
 * @typedef {{type: "event", version: number} | Board} EventNews
 * @typedef {import("./studies/chapter.js").StudyNews} StudyNews
 * @typedef {{type: "outdated", frontend: string}} Outdated
 * @typedef {{type: "class", revision: string, paused: boolean, call: {at: string, link: string} | null}} ClassNews
 * @typedef {GameState | WholeGame | Presence | Pong | Refused | Done | ChatLine | LobbyNews | EventNews | StudyNews | ClassNews | Outdated} Message
 * @typedef {{type: string, action_id?: string, turn_id?: number, offer_id?: number | null, [field: string]: unknown}} Action
 *
 * @typedef {object} Setup What the game's page starts with.
 * @property {WholeGame} game
 * @property {string[]} ownSides
 * @property {Record<string, string>} goals
 * @property {Record<string, string>} ratings
 * @property {number} awaiting How many other games wait for the player's move.
 * @property {{game: string, name: string} | null} resume A game against the computer that this one interrupted.
 * @property {Note} [note] For a player whose opponent is a person.
 * @property {LegPlace} [event]
 * @property {{side: string, portrait: string, about: string}} [computer]
 * @property {boolean} followsLobby
 * @property {boolean} isBusy The player is in a real-time game with a person, and must not be called away.
 * @property {boolean} isApart One of the players has blocked the other.
 */
export {};
