/**
 * The shapes of docs/api.md.
 *
 * @typedef {{side: string | null, move: string, captures: string[]}} Move
 * @typedef {Move & {position: string}} RecordedMove
 * @typedef {{name: string, kind: string}} Player
 * @typedef {{winner: string | null, reason: string}} Outcome
 * @typedef {Record<string, string[]>} Marks
 * @typedef {Record<string, number>} Remaining
 *
 * @typedef {object} GameState
 * @property {"state"} type
 * @property {string} id
 * @property {"waiting" | "playing" | "over"} status
 * @property {number} version
 * @property {number} turn_id
 * @property {number} ply
 * @property {Record<string, Player | null>} players
 * @property {{initial_s?: number, increment_s?: number, days?: number} | null} clock
 * @property {boolean} rated
 * @property {string} position
 * @property {string} turn
 * @property {string[]} legal
 * @property {Move | null} last
 * @property {number} repetitions
 * @property {Marks} marks
 * @property {Remaining | null} remaining_ms
 * @property {string | null} running
 * @property {{kind: string, by: string} | null} offer
 * @property {Outcome | null} outcome
 * @property {string | null} rematch
 *
 * @typedef {{type: "presence", present: Record<string, boolean>, claim_in_ms: number | null}} Presence
 * @typedef {{type: "pong", remaining_ms: Remaining | null, version: number}} Pong
 * @typedef {{type: "refused", code: string, message: string}} Refused
 *
 * @typedef {object} GameRecord
 * @property {{position: string, turn: string}} start
 * @property {{repetition_limit?: number, repetition_loser?: string | null}} rules
 * @property {RecordedMove[]} moves
 * @property {Presence} presence
 * @typedef {GameState & GameRecord} WholeGame
 *
 * @typedef {GameState | WholeGame | Presence | Pong | Refused} Message
 * @typedef {{type: string, [field: string]: unknown}} Action
 * @typedef {{game: WholeGame, ownSides: string[], goals: Record<string, string>}} Setup
 */
export {};
