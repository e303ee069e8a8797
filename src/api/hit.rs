//! What a search gives to the library's users.

use shakmaty::Color;

use crate::{
    features::sacrifice::Kind,
    game::Tag,
    results::{Detail, Report, json_line, pawns},
};

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The games, best first. With `--each`, those for one reference after another.
    pub hits: Vec<Hit>,
    /// Remarks on the query, such as a name that fits several players or none.
    pub notes: Vec<String>,
}

/// One game that a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hit {
    /// The game's id, which `--like` takes.
    pub id: String,
    /// The player of the white pieces.
    pub white: String,
    /// The player of the black pieces.
    pub black: String,
    /// White's rating.
    pub white_elo: Option<u16>,
    /// Black's rating.
    pub black_elo: Option<u16>,
    /// The event, or `?`.
    pub event: String,
    /// The year in which it was played.
    pub year: Option<u16>,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: String,
    /// The opening's name, as found from the moves.
    pub opening: Option<String>,
    /// Its sacrifices, in the order of their moves.
    pub sacrifices: Vec<Sacrifice>,
    /// Its structures, plans and tactics, in the order of their moves.
    pub ideas: Vec<Idea>,
    /// The passages that it would be shown for, the most important first.
    pub key_moments: Vec<KeyMoment>,
    /// Its sharpness, measured or estimated.
    pub sharpness: f32,
    /// The winning chances, of 100, that hang on the choice of move, on average over moves 10 to 30.
    /// Unlike sharpness, it does not grow with the game's length.
    pub middlegame_tension: f32,
    /// The likeness to the reference, from 0 to 1, if there was one.
    pub score: Option<f32>,
    /// What the game has in common with the reference, and where it met the filters.
    pub why: Vec<String>,
    /// The half-move that the first of `why` speaks of.
    pub ply: Option<u16>,
    /// The last half-move of the passage that begins there.
    pub last_ply: Option<u16>,
    /// Which of the reference's stories it shares most, such as "30.Ba3, the deflection" or "the opening".
    pub story: Option<String>,
    /// The game in PGN, with its sacrifices marked.
    pub pgn: String,
    /// All its features, as the object that `pgnlike query --format json` prints.
    pub json: String,
}

/// The colour of a player's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Moves first.
    White,
    /// Moves second.
    Black,
}

/// What a sacrifice gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SacrificeKind {
    /// The queen.
    Queen,
    /// A rook, for less than a minor piece.
    Rook,
    /// A rook for a minor piece.
    Exchange,
    /// A knight or a bishop.
    Piece,
    /// One or more pawns.
    Pawn,
}

/// Material that a side gave up on purpose.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sacrifice {
    /// Who made it.
    pub side: Side,
    /// What was given up.
    pub kind: SacrificeKind,
    /// The half-move that offers the material, counted from 1.
    pub ply: u16,
    /// That move, as `Qb8+`.
    pub san: String,
    /// How sure it is that this was a sacrifice and no blunder or trade, from 0 to 1.
    pub confidence: f32,
    /// An estimate of how its side stands once the material is taken, in pawns. A forced mate is 100.
    pub estimated_score: f32,
    /// What was given and what came of it, in words.
    pub text: String,
}

/// One occurrence of a structure, plan or tactic.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Idea {
    /// Its name, which [`Query::motif`](crate::Query::motif) takes.
    pub motif: String,
    /// Whose it is.
    pub side: Side,
    /// The half-move that begins it, counted from 1.
    pub ply: u16,
    /// The half-move that ends it.
    pub last_ply: u16,
    /// What happened, in words.
    pub text: String,
}

/// A passage that a game would be shown for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeyMoment {
    /// Who makes the key move.
    pub side: Side,
    /// The half-move that matters most, counted from 1.
    pub ply: u16,
    /// The half-move that begins the passage.
    pub first_ply: u16,
    /// The half-move that ends it.
    pub last_ply: u16,
    /// The names of its ideas, which [`Query::motif`](crate::Query::motif) takes.
    pub motifs: Vec<String>,
    /// A few words for a heading.
    pub title: String,
    /// What happened, in one sentence.
    pub text: String,
}

impl From<SacrificeKind> for Kind {
    fn from(kind: SacrificeKind) -> Kind {
        match kind {
            SacrificeKind::Queen => Kind::Queen,
            SacrificeKind::Rook => Kind::Rook,
            SacrificeKind::Exchange => Kind::Exchange,
            SacrificeKind::Piece => Kind::Piece,
            SacrificeKind::Pawn => Kind::Pawn,
        }
    }
}

impl SacrificeKind {
    fn of(kind: Kind) -> SacrificeKind {
        match kind {
            Kind::Queen => SacrificeKind::Queen,
            Kind::Rook => SacrificeKind::Rook,
            Kind::Exchange => SacrificeKind::Exchange,
            Kind::Piece => SacrificeKind::Piece,
            Kind::Pawn => SacrificeKind::Pawn,
        }
    }
}

fn side(colour: Color) -> Side {
    colour.fold_wb(Side::White, Side::Black)
}

impl Hit {
    pub(super) fn of(report: &Report) -> Hit {
        let Report { game, features, .. } = report;
        let sacrifices = features.sacrifices.iter().map(|sacrifice| Sacrifice {
            side: side(sacrifice.side),
            kind: SacrificeKind::of(sacrifice.kind),
            ply: sacrifice.ply.0,
            san: features.replay.san(sacrifice.ply.index()),
            confidence: sacrifice.confidence,
            estimated_score: pawns(sacrifice.score) as f32,
            text: sacrifice.words(),
        });
        let ideas = report.ideas().list.iter().map(|idea| Idea {
            motif: <&str>::from(idea.motif).into(),
            side: side(idea.side),
            ply: idea.ply.0,
            last_ply: idea.last_ply.0,
            text: report.sentence(idea),
        });
        let key_moments = report.moments().list.iter().map(|moment| KeyMoment {
            side: side(moment.passage.side),
            ply: moment.ply().0,
            first_ply: moment.passage.span.first as u16,
            last_ply: moment.passage.span.last as u16,
            motifs: moment.motifs.iter().map(|motif| <&str>::from(motif).into()).collect(),
            title: moment.title(features, report.ideas()),
            text: moment.sentence(features, report.ideas()),
        });
        let reason = report.reasons.first();
        let sharpness = features.sharpness(game.extras());
        Hit {
            id: report.id.to_string(),
            white: report.tag(Tag::White).into(),
            black: report.tag(Tag::Black).into(),
            white_elo: game.tags.elo(Tag::WhiteElo),
            black_elo: game.tags.elo(Tag::BlackElo),
            event: report.tag(Tag::Event).into(),
            year: game.tags.date().year().map(|year| year as u16),
            result: game.tags.result().text().into(),
            opening: features.opening.map(|opening| opening.name().into()),
            sacrifices: sacrifices.collect(),
            ideas: ideas.collect(),
            key_moments: key_moments.collect(),
            sharpness: sharpness.sharpness,
            middlegame_tension: sharpness.middlegame_tension,
            score: report.score,
            why: report.why().map(Into::into).collect(),
            ply: reason.map(|reason| reason.here.first.0),
            last_ply: reason.map(|reason| reason.here.last.0),
            story: reason.and_then(|reason| reason.story.as_ref()).map(|story| story.title.clone()),
            pgn: report.pgn(),
            json: json_line(&report.json(Detail::Hit)).trim_end().into(),
        }
    }
}
