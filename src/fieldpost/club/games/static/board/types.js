/** What the club's routes send. `fieldpost.referee.live` says what each field means. */

/** @typedef {Record<string, number>} Army By kind. */
/** @typedef {Record<string, Army>} Forces By power. */
/** @typedef {{label: string, orders: string, space: string | null, count?: number | null, kind?: string}} Choice */
/** @typedef {{kind: string, power?: string}} Mention */
/** @typedef {{text: string, space: string | null}} Notice */
/** @typedef {{kind: string, rule: string, message: string, line: number | null, link?: string | null}} Refusal */

/**
 * @typedef {object} Stack
 * @property {string} kind
 * @property {string} power
 * @property {number[]} ids
 * @property {boolean} [movable]
 * @property {boolean} [spent]
 * @property {number} [range_left]
 * @property {boolean} [damaged]
 * @property {boolean} [submerged]
 * @property {boolean} [bombing]
 * @property {string} [landing]
 * @property {string} [commander]
 * @property {Stack[]} [cargo]
 */

/**
 * @typedef {object} Space
 * @property {boolean} [sea]
 * @property {string} [owner]
 * @property {number} [value]
 * @property {number} [damage]
 * @property {number} [oil]
 * @property {boolean} [idle]
 * @property {{territory: string, zone: string}} [annex]
 * @property {Stack[]} [stacks]
 */

/**
 * @typedef {object} Power
 * @property {string} name
 * @property {string} side
 * @property {number} cash
 * @property {number} income
 * @property {string | null} capital
 * @property {boolean} holds_capital
 * @property {string[]} technology
 * @property {Army} reserve
 * @property {boolean} has_treasury
 * @property {number} tokens
 * @property {{text: string, pays: number, met: boolean}[]} objectives
 * @property {{reason: string, cash: number, estimate: string}[]} takings
 * @property {string[]} perks
 * @property {boolean} plays
 */

/**
 * @typedef {object} UnitType
 * @property {string} kind
 * @property {string} name
 * @property {string} domain
 * @property {number} cost
 * @property {number} attack
 * @property {number} defence
 * @property {number} move
 * @property {number} deck
 * @property {boolean} lands_on_decks
 * @property {boolean} for_sale
 */

/**
 * @typedef {object} Fight
 * @property {string} kind
 * @property {string} space
 * @property {Forces} attackers
 * @property {Forces} defenders
 * @property {Army} landing
 * @property {Choice[]} choices
 */

/** @typedef {{name: string, number: number, effect: string, chart: number}} Technology */
/** @typedef {{space: string, orders: string, costs: number[], outputs: number[]}} DamagedFactory */
/** @typedef {{kinds: string[], most: number}} Cap */
/** @typedef {{kind: string, power: string, ids: number[], cargo: string, suggested: number}} Casualty */

/**
 * @typedef {object} Prompts
 * @property {{prompt: "bid", side: string, name: string, left: number, places: Record<string, Record<string, string[]>>}} bid
 * @property {{prompt: "research", what: string, die_cost: number, most_dice: number, tokens: number, chart: number | null, advances: string[], targets: Choice[]}} research
 * @property {{prompt: "purchase", cash: number, output: number, placeable: string[], repairs: DamagedFactory[], most: Army, savings: {cash: number, on: Army}[], closed: string}} purchase
 * @property {{prompt: "move", rockets: Choice[], hints: string[]}} move
 * @property {{prompt: "combat", fights: Fight[]}} combat
 * @property {{prompt: "loss-order", space: string, prefix: string, units: Mention[], choices: Choice[], submarines: Choice[]}} lossOrder
 * @property {{prompt: "losses", space: string, prefix: string, count: number, units: Casualty[], caps: Cap[], choices: Choice[]}} losses
 * @property {{prompt: "choice", space: string, text: string, choices: Choice[], on_map: boolean}} choice
 * @property {{prompt: "consult", choices: Choice[], attacks: Fight[]}} consult
 * @property {{prompt: "placing", places: Record<string, Record<string, number>>, output: Record<string, number>, choices: Choice[]}} placing
 */

/** @typedef {Prompts[keyof Prompts]} Prompt */
/** @typedef {{kind: string, space: string, round: number, attackers: Forces, defenders: Forces, casualties: Forces}} Battle */

/**
 * @typedef {object} View
 * @property {string} title
 * @property {number} round
 * @property {string} power
 * @property {string} phase
 * @property {string | null} winner
 * @property {boolean} over Also when the club has ended the game with no winner.
 * @property {string[]} seats
 * @property {string[]} waiting_for
 * @property {Power[]} powers
 * @property {{name: string, space: string, side: string}[]} cities
 * @property {number} cities_to_win
 * @property {string[]} standings
 * @property {UnitType[]} units
 * @property {Technology[]} technologies
 * @property {Record<string, Space>} spaces
 * @property {{route: string[], attack: boolean}[]} arrows
 * @property {Record<string, string[]>} fights
 * @property {Battle | null} battle
 * @property {Prompt | null} prompt
 * @property {{heading: string, choices: Choice[]}[]} actions
 * @property {Notice[]} faults
 * @property {Notice[]} warnings
 * @property {{number: number, text: string}[]} undo
 * @property {Standing[]} standing
 * @property {string[]} secrets
 * @property {Notice[]} public_orders
 * @property {Notice[]} outlook
 * @property {{text: string, stopped_by: string} | null} kept
 * @property {Form[]} forms
 * @property {{space: string, sign: string, text: string, power: string | null, figure: string}[]} markers
 * @property {string[]} house_status
 */

/** @typedef {{most: Army, prices: Army, power: string | null, spaces: string[]}} Shelf */
/** @typedef {{shelves: Shelf[], budget: number | null}} Basket */

/**
 * @typedef {object} Form
 * @property {string} rule
 * @property {string} label
 * @property {string} prefix
 * @property {string} text
 * @property {string[]} blanks
 * @property {(string | Basket)[][]} rows
 * @property {boolean} standing
 */

/** @typedef {{kind: string, count: number, value: number, faces: number[], hits: number}} Shots */

/**
 * The events that the page draws. Of any other it shows only the entry's sentence.
 * @typedef {{event: "BattleBegan" | "BattleEnded", space: string, attackers: Forces, defenders: Forces}
 *   | {event: "Fired", space: string, round: number, hand: string, volley: string, shots: Shots[], hits: number}
 *   | {event: "Lost" | "Damaged", space: string, forces: Forces, cause?: string}
 *   | {event: "Retreated", space: string, power: string, to: string | null}
 *   | {event: "Submerged", space: string, power: string}
 *   | {event: "Bombed", space: string, victim: string, by: string, faces: number[], cash: number, damage?: number}
 *   | {event: "Researched", power: string, technology: string, faces: number[], found: boolean}
 *   | {event: "Discovered", power: string, technology: string, faces: number[]}
 *   | {event: "Moved", power: string, route: string[], how: string}
 *   | {event: "Captured" | "Placed" | "Refitted", space: string}
 *   | {event: "TurnBegan" | "Plundered" | "Won" | "Announced" | "Declined"}} GameEvent
 */

/**
 * @typedef {object} Entry
 * @property {number} [number] Given once it is locked.
 * @property {string} seat
 * @property {string} chapter
 * @property {string} section
 * @property {string[]} [lines] What it adds to the record.
 * @property {string[]} report One sentence for each event but `TurnBegan`.
 * @property {GameEvent[]} events
 * @property {{back_to: number}} [correction] It undoes the entries from that one on, if any.
 */

/**
 * @typedef {object} State
 * @property {number} game
 * @property {number} step
 * @property {string} status
 * @property {string} stage
 * @property {{result: string, how: string, note: string, at_the_table: boolean} | null} ending
 * @property {Record<string, string>} players
 * @property {Record<string, string[]>} teams
 * @property {string[]} partners
 * @property {string[]} waiting_for Seats.
 * @property {string[]} computers The seats that the computer holds.
 * @property {View} view
 * @property {Entry[]} entries
 * @property {number} last_entry
 * @property {Entry[]} open_entries
 * @property {Refusal | null} refusal
 * @property {Note[]} notes On the orders that this state answers.
 */

/**
 * @typedef {object} Offer
 * @property {string} destination
 * @property {string} tone
 * @property {string} label
 * @property {string[]} route
 * @property {string} orders
 * @property {boolean} main
 * @property {number} fee
 */

/**
 * `fieldpost.odds.forecasts` says what each field means.
 * @typedef {object} Forecast
 * @property {"land" | "sea" | "raid"} kind
 * @property {string} space
 * @property {boolean} begun
 * @property {Army} attackers
 * @property {string[]} caveats
 * @property {string} link
 * @property {string} refusal
 * @property {number} swing
 * @property {number} margin
 * @property {number} takes
 * @property {number | null} takes_keeping
 * @property {Record<string, number>} outcomes
 * @property {number} harm
 * @property {"IPCs" | "damage"} harm_in
 * @property {number} plunder
 */

/** @typedef {{step: number, attacks: Forecast[], delay: string}} Forecasts */
/** @typedef {{entry: number, percentile: number | null, verdict: string, sentence: string, tallies: string[]}} Luck */
/** @typedef {{offers: Offer[], note: string}} Offers */
/** @typedef {{text: string, space: string | null, cancel: string, seal: number, public: boolean}} Standing */
/** @typedef {Choice & {matter: string, conditional: boolean}} StandingChoice */
/** @typedef {{prefix: string, units: Mention[], choices: StandingChoice[], forms: Form[]}} StandingChoices */
/** @typedef {{line: number, message: string}} Note */
/** @typedef {{faults: (Refusal & {remedy?: string})[], notes: Note[], reading: string}} Review */

export {};
