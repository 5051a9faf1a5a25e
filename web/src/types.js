// What the core's `page` module sends and takes. Seats and pits count from 0.

/**
 * A built-in's `id`, or the path of a rule `file` among `files`.
 * @typedef {object} Rules
 * @property {string} [id]
 * @property {string} [file]
 * @property {Record<string, string>} [files]
 * @property {Record<string, string>} [options]
 */

/**
 * @typedef {object} Game
 * @property {Rules} rules
 * @property {string} [start] A position, unless the game starts as usual.
 * @property {number} [seed]
 * @property {string[]} moves
 * @property {boolean} [resigned]
 * @property {string[]} [seats] Each is "human" or a level.
 * @property {string[]} [names]
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {string} Place "pit:3", "store:0", "reserve:1" or "hand". */

/**
 * In cells: neighbours in a row are 1 apart.
 * @typedef {object} Figure
 * @property {number} width
 * @property {number} height
 * @property {number} pit_radius
 * @property {string[]} outlines SVG paths.
 * @property {[Point, Point][]} dividers
 * @property {{centre: Point, label: Point, badge: Point}[]} pits
 * @property {{seat: number, centre: Point, width: number, height: number, label: Point}[]} stores
 * @property {{centre: Point, width: number, angle: number}[]} names
 * @property {{centre: Point, angle: number}[]} arrows
 */

/**
 * @typedef {object} Pit
 * @property {number} seeds
 * @property {number | null} owner
 * @property {number | null} claimant
 * @property {boolean} closed
 * @property {boolean} stone
 * @property {boolean} marked
 * @property {string[]} symbols
 * @property {string[]} markers What is special about it, in words.
 */

/** @typedef {{scores: number[], reserves: number[], hand: number}} OffThePits */

/**
 * @typedef {object} Position
 * @property {Figure} figure
 * @property {[Point, Point]} bounds Of the wood alone.
 * @property {boolean} can_turn
 * @property {string[]} names
 * @property {{label: string, name: string, move: string}[]} labels
 * @property {Pit[]} pits
 * @property {OffThePits} off
 * @property {boolean} has_scores
 * @property {boolean} has_reserves
 * @property {{seed: string, seeds: string, pit: string, store: string}} words
 * @property {{marker: string | null, seat?: number | null, text: string}[]} legend
 */

/**
 * One step of a move, with only the pits that it changes.
 * @typedef {object} Frame
 * @property {number} beats
 * @property {string} caption
 * @property {Place} spot
 * @property {boolean} is_capture
 * @property {Record<string, Pit>} pits
 * @property {OffThePits} off
 */

/**
 * A legal move, and what it would do.
 * @typedef {object} Choice
 * @property {string} name
 * @property {number | null} pit
 * @property {Place | null} towards
 * @property {Place | null} landing
 * @property {number[]} captures
 * @property {string} effect
 */

/**
 * @typedef {object} Played
 * @property {number} number
 * @property {string} name
 * @property {number} mover
 * @property {number | null} pit
 * @property {string} story
 * @property {string[]} comments
 */

/**
 * @typedef {object} View
 * @property {Game & {seats: string[]}} game
 * @property {string} title
 * @property {string} position
 * @property {Position} board
 * @property {string | null} standing
 * @property {(string | null)[]} phases
 * @property {number | null} mover
 * @property {string | null} question
 * @property {string | null} advice What a script says of the answers to its question.
 * @property {{text: string, winner: number | null} | null} result
 * @property {Choice[]} choices
 * @property {Played[]} log
 * @property {boolean} can_undo
 */

/** @typedef {{frames: Frame[], recap: string, view: View}} Move */

/**
 * @typedef {object} About
 * @property {string} id
 * @property {string} name
 * @property {string[]} aliases
 * @property {string | null} region
 * @property {string | null} description
 * @property {number} players
 * @property {{name: string, question: string, choices: string[], chosen: string}[]} options
 * @property {{title: string, points: string[]}[]} sections
 * @property {string[]} ladder The numbered levels, the weakest first.
 * @property {string[]} levels The others.
 */

/**
 * The steps of the address after a screen's name. The signal aborts when the user leaves it.
 * @typedef {{path: string[], signal: AbortSignal}} Route
 */

export {};
