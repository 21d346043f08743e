/** What the club sends. `club/rounds/state.py` and `allied/live/` say what each part means. */

/**
 * @typedef {object} State
 * @property {number} game
 * @property {string} stage
 * @property {number} step
 * @property {number} round
 * @property {string} status
 * @property {{result: string, how: string, note: string} | null} ending
 * @property {number} hours
 * @property {string | null} deadline
 * @property {boolean} paused
 * @property {boolean} rated
 * @property {string | null} seat
 * @property {Holder[]} holders
 * @property {Ballot[]} ballots
 * @property {string[]} may_take
 * @property {{text: string, ready: boolean, preview: Preview} | null} draft
 * @property {View} view
 */

/** @typedef {{seat: string, member: string | null, playing: boolean, ready: boolean, missed: number, place: number | null, computer: boolean}} Holder */
/** @typedef {{motion: string, title: string, ayes: string[], needed: number}} Ballot */

/**
 * @typedef {object} View
 * @property {number} round
 * @property {boolean} over
 * @property {string[]} winners
 * @property {Record<string, number>} settings
 * @property {number} level
 * @property {number} reckonings
 * @property {{name: string, text: string} | null} event
 * @property {Record<string, Holding>} fields
 * @property {Record<string, Site>} sites
 * @property {Record<string, string>} bonuses
 * @property {Standing[]} players
 * @property {number} deck
 * @property {string[]} discards
 * @property {LaidCard[]} laid
 * @property {HeldCard[]} hand
 * @property {Record<string, Offer[]>} offers
 * @property {Report} report
 */

/**
 * @typedef {object} Holding
 * @property {string | null} owner
 * @property {number} armies
 * @property {number} fleets
 * @property {number} manned
 * @property {number} farmers
 * @property {number} workers
 * @property {string[]} buildings
 * @property {string | null} capital
 * @property {string} bonus
 */

/** @typedef {{borders: string[], work_spaces: number, building_spaces: number, uses: Record<string, string>}} Site */

/**
 * @typedef {"units" | "nutrition" | "need" | "industry" | "production" | "actions" | "provinces" | "points" | "cards" | "facing"} Figure
 * @typedef {Record<Figure, number> & {player: string, capital: string | null, marked: boolean, eliminated: boolean}} Standing
 */

/** @typedef {{name: string, text: string, user: string, target: string, field: string}} LaidCard */
/** @typedef {{label: string, kind: string, optional: boolean, joiner: string, choices: string[]}} Blank */
/** @typedef {{name: string, text: string, negative: boolean, blanks: Blank[], fallback: string, discard: string}} HeldCard */

/**
 * @typedef {object} Offer
 * @property {string} kind
 * @property {string} line
 * @property {string} thing
 * @property {string[]} route
 * @property {boolean} hostile
 * @property {number} price
 * @property {string} needs
 * @property {string} obstacle
 */

/** @typedef {{seat: string, kind: string, unit: string, route: string[], count: number, failed: boolean}} Arrow */
/** @typedef {{kind: string, thing: string, field: string, count: number, words: string}} Mark */

/**
 * What a line of the draft would come to.
 * @typedef {object} Verdict
 * @property {number} line
 * @property {string} order
 * @property {string} status
 * @property {string} reason
 * @property {number} actions
 * @property {number} industry
 * @property {number} done
 * @property {Arrow | null} arrow
 * @property {Mark | null} mark
 */

/** @typedef {{name: string, available: number, used: number}} Budget */
/** @typedef {{budgets: Budget[], lines: Verdict[], marked: boolean}} Preview */

/** @typedef {{text: string, kind: string, fields: string[], private: boolean}} Sentence */
/** @typedef {{player: string, text: string, status: string, reason: string, done: number, count: number}} Outcome */
/** @typedef {{title: string, sections: {title: string, sentences: Sentence[]}[], orders: Outcome[], arrows: Arrow[]}} Report */

/**
 * What a tab puts in the panel.
 * @typedef {object} Sheet
 * @property {string} key The body's scroll is kept for as long as this stays the same.
 * @property {import("../board/dom.js").Content} body
 * @property {import("../board/dom.js").Content} [foot] Always in view.
 * @property {"low" | "tall"} [size] Low leaves a phone's map in view.
 */

export {};
