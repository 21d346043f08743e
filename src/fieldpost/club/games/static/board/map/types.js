/** The shapes of what the map is handed and what it reports. Lengths are canvas units unless said. */

/**
 * Units of one kind and power that are alike in every way, drawn as one counter.
 * @typedef {object} Stack
 * @property {string} key Unique within its space, and the same from one position to the next.
 * @property {string} kind One that is not among the layout's `kinds` gets a plain silhouette.
 * @property {string} power
 * @property {number} count
 * @property {number} [selected] How many are picked. `setSelection` overrides it.
 * @property {boolean} [movable] Can be dragged, and reached with the Tab key.
 * @property {boolean} [spent]
 * @property {boolean} [damaged]
 * @property {number} [damage] Points of damage to a factory.
 * @property {boolean} [submerged]
 * @property {Cargo[]} [cargo] What each ship of the stack carries.
 */

/** @typedef {{kind: string, power: string, count: number}} Cargo */

/**
 * A space that is left out is empty; a space without `owner` has its colour of the set-up.
 * Stacks are laid out in the order given, like words on a page.
 * A sea zone with an owner is a convoy zone. `damage` is shown on the space's factory.
 * A space that the layout lacks needs a `berth`, and is drawn in that zone by that territory's coast.
 * @typedef {{territory: string, zone: string}} Berth
 * @typedef {{owner?: string | null, damage?: number, stacks?: Stack[], berth?: Berth}} Holding
 * @typedef {{spaces: Record<string, Holding>}} Position
 */

/**
 * The space to outline and, by stack key, how many of its units are picked.
 * @typedef {{space: string, stacks?: Record<string, number>}} Selection
 */

/** @typedef {"attack" | "move" | "board" | "land" | "place"} Tone */

/**
 * @typedef {object} Arrow
 * @property {string[]} route Every space on the way, from first to last.
 * @property {string} power
 * @property {Tone} tone
 * @property {boolean} [preview] Not ordered yet: drawn dashed.
 */

/**
 * @typedef {object} Marker
 * @property {string} space
 * @property {"battle" | "raid" | "warning" | "sign"} kind
 * @property {string} [sign] Which, for a house rule's.
 * @property {string | null} [power] Whose colour a sign has.
 * @property {string} [tag] A number or letter on a sign.
 * @property {string} [label]
 * @property {string} [figure] A few characters beside the badge, such as the odds.
 * @property {string} [meaning] The figure in words.
 * @property {boolean} [preview] Not ordered yet: drawn dashed.
 */

/**
 * Pixels at each edge that panels cover.
 * @typedef {{top?: number, right?: number, bottom?: number, left?: number}} Insets
 */

/**
 * @typedef {object} Click
 * @property {string} space
 * @property {boolean} shift
 * @property {boolean} ctrl Control or Command.
 * @property {boolean} alt
 * @property {boolean} secondary A right click or a long press.
 * @property {boolean} touch
 * @property {number} x In the window's pixels, like `clientX`.
 * @property {number} y
 */

/**
 * `cargo` is the index in `stack.cargo` of the small counter that was hit, if one was.
 * @typedef {Click & {stack: Stack, cargo: number | null}} StackClick
 */

/**
 * `over` is the space under the pointer.
 * @typedef {StackClick & {over: string | null}} Drag
 */

/**
 * @typedef {object} Handlers
 * @property {(click: StackClick) => void} [onStack] A counter was clicked, movable or not.
 * @property {(click: Click) => void} [onSpace] A space was clicked beside its counters.
 * @property {(space: string | null) => void} [onHover] The mouse or the focus entered a space.
 * @property {(drag: Drag) => void} [onDragStart] A movable stack was lifted.
 * @property {(drag: Drag) => void} [onDragOver] It entered another space.
 * @property {(drag: Drag) => void} [onDrop] Ends every drag; `over` is null if it was called off.
 */

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[left: number, top: number, width: number, height: number]} Box */
/** @typedef {{lands: string[], counter: string, bright: string, convoy: string}} Colours */

/**
 * @typedef {object} SpaceLayout
 * @property {boolean} [sea]
 * @property {boolean} [impassable]
 * @property {Box} box
 * @property {Point} centre
 * @property {Box} label
 * @property {number} shade
 * @property {{width: number, offsets: number[]}[]} slots
 * @property {Point} [leader]
 * @property {string} [reach]
 * @property {Record<string, Point>} [gates]
 * @property {boolean} [added] In play, for a berth. It is drawn only while the position has it.
 * @property {string} [name] In Allied, where a space is known by its code.
 * @property {Anchors} [anchors] For a province of Allied.
 */

/**
 * The centres of a province's pieces, within its label. Each list has a point for every city, and
 * one more in the row of the bonus, for a bonus that adds a space.
 * @typedef {object} Anchors
 * @property {number} size The width and height of a piece.
 * @property {Point[]} civilians
 * @property {Point[]} buildings
 * @property {Point} capital
 * @property {Box} bonus
 */

/**
 * What `fieldpost.atlas.layout_json` writes.
 * @typedef {object} Layout
 * @property {Point} size
 * @property {boolean} wraps
 * @property {number} counterShape
 * @property {Record<string, Colours>} palette
 * @property {Colours} other For a power that the palette leaves out.
 * @property {string[]} kinds Those that have a silhouette.
 * @property {Colours} unowned
 * @property {string} neutral The fill of land that nobody owns.
 * @property {Record<string, SpaceLayout>} spaces
 */

export {};
