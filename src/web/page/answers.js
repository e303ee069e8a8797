// The types of the server's JSON, as docs/reference/server.md describes it. Only the type checker reads this file.

/**
 * @typedef {{label: string, replace: string, with: string, filter?: [string, string]}} Suggestion
 * @typedef {{text: string, suggestions: Suggestion[]}} Advice
 * @typedef {{value: string, words: string, group?: string}} Term
 * @typedef {{filters: string[], results: Record<string, string>, styles: [string, [string, string][]][],
 *   motifs: Term[], endings: Term[]}} Vocabulary
 * @typedef {Record<string, string[]>} NewValues Of each parameter that changes.
 * @typedef {{label: string, removal: NewValues, pattern?: string}} Chip
 */

/**
 * @typedef {{fen: string, move?: string | null, from?: string | null, to?: string | null}} Placement
 * @typedef {Placement & {ply: number, move: string | null, material: number, sharpness: number}} Position
 * @typedef {{fen: string, san: string, move: string, uci: string, from: string, to: string}} Move
 * @typedef {{positions: [Placement, ...Move[]], ply: number, legal: Move[]}} Line
 */

/**
 * @typedef {{side: string, ply: number, move: number, san: string, kind: string, text: string}} Sacrifice
 * @typedef {{side: string, ply: number, piece: string, square: string, fate: string}} Offer
 * @typedef {{motif: string, side: string, ply: number, text: string}} Idea
 * @typedef {{side: string, ply: number, text: string}} TurningPoint
 * @typedef {{ply: number, first_ply: number, last_ply: number, title: string, text: string}} KeyMoment
 * @typedef {{white: string, black: string, event: string, date: string, result: string}} Heading
 * @typedef {Heading & {id: string, white_elo: number | null, black_elo: number | null, eco: string | null,
 *   opening: string | null, plies: number, fen: string | null, sacrifices: Sacrifice[], offers: Offer[],
 *   taken_offers: Offer[], ideas: Idea[], sharpness: number, middlegame_tension: number,
 *   sharpness_source: string, key_moments: KeyMoment[], endgame: {kind: string} | null}} Game
 * @typedef {Game & {positions: Position[], position_evaluation: number[], evaluation_source: string,
 *   turning_points: TurningPoint[], advice: Advice[]}} WholeGame
 * @typedef {{title: string, moment: number | null, by: string | null}} Story
 * @typedef {{ply: number, key_ply: number, last_ply: number, reference_ply: number | null,
 *   reference_key_ply: number | null, reference_last_ply: number | null, story: Story | null,
 *   squares: string[]}} Reason
 * @typedef {Game & {diagram: Position, score?: number | null, why?: string[], story?: Story | null,
 *   moments?: Reason[]}} Hit
 * @typedef {{value: string, games: number}} Count
 * @typedef {{total: number, is_capped: boolean, offset: number, advice: Advice[], facets: Record<string, Count[]>,
 *   hits: Hit[]}} Page
 * @typedef {Heading & {id: string, ply: number, fen: string, solution: string, task: string, themes: string,
 *   text: string, san: string, kind: string, played: string, positions: {alternatives: string[]}[]}} Exercise
 */

/**
 * @typedef {Heading & {fen: string | null, moves: string, pgn: string, whole_pgn: string,
 *   problem: string | null}} ListedGame
 * @typedef {{kind: "position", fen: string} | {kind: "games", games: ListedGame[], unreadable: number}
 *   | {kind: "id", id: string} | {kind: "words", changes: NewValues} | {kind: "names", names: string[]}
 *   | {kind: "other"}} Meaning
 * @typedef {Meaning & {advice: Advice[]}} Reading
 */

/**
 * @typedef {{games: number, white: number, draws: number, black: number}} Results
 * @typedef {{id: string, white: string, black: string, year: number | null, result: string, ply: number}} Example
 * @typedef {Results & {san: string, uci: string, mean_elo: number | null, last_year: number | null,
 *   examples: Example[]}} Continuation
 * @typedef {{side: string, text: string, plan: string, games: number, share: number, score: number | null,
 *   model: Example}} Plan
 * @typedef {Results & {moves: Continuation[], plans: Plan[], plans_from: {kind: string, games: number, text: string},
 *   advice: Advice[]}} Exploration
 */

/**
 * @typedef {{games: number, first_year: number | null, last_year: number | null, score: number | null,
 *   wins: number, draws: number, losses: number, draw_percent: number, sacrifices: number,
 *   sacrifices_per_100_games: number,
 *   sacrifice_kinds: Record<string, {count: number, games: number, per_100_games: number, score: number | null}>,
 *   sacrifice_outcomes: Record<string, number>, sharpness: number, tension: number, measured: number,
 *   middlegame_tension: number | null, rated_games: number, rated_score: number | null,
 *   expected_score: number | null, moves: number, endgame_percent: number}} Figures
 * @typedef {{kind: string, name: string, value: string, side: string | null}} Topic
 * @typedef {Topic & {games: number, wins: number, draws: number, losses: number, rated_games: number,
 *   percent: number, archive_percent: number, score: number | null,
 *   archive_score: number | null, rated_score: number | null, expected_score: number | null}} TopicScore
 * @typedef {{name: string, motif: string, made: number, fell_to: number, made_per_100_games: number,
 *   fell_to_per_100_games: number, archive_per_100_games: number}} TacticCount
 * @typedef {Topic & {colour: string | null, subject: string, detail: string, games: number, wins: number,
 *   losses: number}} Finding
 * @typedef {{white: TopicScore[], black: TopicScore[], tactics: TacticCount[], strengths: Finding[],
 *   weaknesses: Finding[]}} Preparation
 * @typedef {{id: string, white: string, black: string, date: string, result: string}} NamedGame
 * @typedef {Figures & {name: string, asked_as: string, spellings: string[], stray_years: number[],
 *   lifetime: {games: number, first_year: number | null, last_year: number | null},
 *   as_white: {games: number}, as_black: {games: number},
 *   preparation: Preparation, typical_games: NamedGame[], spectacular_games: NamedGame[], archive: Figures}} Profile
 * @typedef {Figures & {name: string, similarity?: number}} Standing
 * @typedef {{players: Standing[], total?: number, archive?: Figures, min_games?: number, like?: string | null,
 *   advice: Advice[]}} Ranking
 */

export {};
