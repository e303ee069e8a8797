//! The kinds of clue, the part of a game that each tells of, and the aspects that a query can choose.

use serde::Serialize;
use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

use crate::ideas::{Group, Motif};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Aspect {
    Opening,
    Structure,
    Tactics,
    Endgame,
}

/// How much each aspect counts in a query, in the order of `Aspect::ALL`.
pub type Shares = [f32; Aspect::ALL.len()];

impl Aspect {
    pub const ALL: [Aspect; 4] = [Aspect::Opening, Aspect::Structure, Aspect::Tactics, Aspect::Endgame];

    /// This aspect and no other.
    pub fn alone(self) -> Shares {
        Aspect::ALL.map(|aspect| f32::from(u8::from(aspect == self)))
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Each part of a game is compared by itself, so that many clues in one cannot drown another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Part {
    Opening,
    /// Where the pawns stood.
    Pawns,
    /// What a player would say of the pawns, the kings and the material.
    Structure,
    Plans,
    /// All of a game's tactics together. Its main combinations are compared one by one as well.
    Tactics,
    Ending,
    /// The clues of any aspect that have a name, each by how often people file a game under it.
    Subject,
}

impl Part {
    pub fn aspect(self) -> Option<Aspect> {
        match self {
            Part::Opening => Some(Aspect::Opening),
            Part::Pawns | Part::Structure | Part::Plans => Some(Aspect::Structure),
            Part::Tactics => Some(Aspect::Tactics),
            Part::Ending => Some(Aspect::Endgame),
            Part::Subject => None,
        }
    }
}

/// A family's place in this list is part of its clues' hashes, so the tables in `data/` are made again if it changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Family {
    OpeningPosition,
    OpeningPawns,
    OpeningName,
    OpeningCode,
    OpeningGroup,

    /// Both sides' pawns on one file, on two neighbouring files, and on the c- to e-files.
    PawnFile,
    PawnFilePair,
    PawnCentre,

    NamedStructure,
    /// A named structure, with whether its side won or lost.
    StructureResult,
    /// Whether the centre is open, closed, fixed or fluid.
    CentreKind,
    /// An isolated, doubled, backward or passed pawn, or a blocked chain: anywhere, and by its square.
    PawnKind,
    PawnKindPlace,
    Kings,
    Imbalance,
    /// Who won, and whether by attack, by material, by pressure or in the ending.
    Winner,
    Decision,

    /// A plan by its name, with its square or file, and with the plans that are akin to it.
    Plan,
    PlanPlace,
    PlanChapter,
    /// Why a besieged pawn was weak.
    PawnWeakness,
    /// A pawn that advances on the enemy king, two such pawns together, and storms on both wings.
    StormPawn,
    Storm,
    Race,
    Post,
    Manoeuvre,

    EndingKind,
    EndingPieces,
    EndingResult,
    EndingPawnLead,
    EndingPawns,
    EndingWings,
    EndingWingPawns,
    EndingFiles,
    EndingPasser,
    /// A named piece of endgame technique, and a plan that goes on in the ending.
    Technique,
    EndingPlan,

    /// A piece offered on a square. Then the same where it is taken and stays lost, by the game's result,
    /// and with the side's next move.
    OfferSquare,
    OfferKept,
    OfferResult,
    OfferThen,
    /// An offer by where it lies from the enemy king, and by the roles of the taker and of the next piece to move.
    OfferAtKing,
    OfferRoles,
    /// An offer that the end of the game soon follows, and one that is taken in the last four moves of a win.
    OfferFinish,
    OfferDecides,
    /// What an offer was for: perpetual check, a motif, or a king hunt.
    OfferForDraw,
    OfferForMotif,
    OfferForHunt,
    /// Two offers in one attack: by what came of them, and by their pieces.
    OfferSeries,
    OfferPair,
    Sacrifice,
    SacrificeKind,
    SacrificeOutcome,
    SacrificeLasts,
    PawnSacrifice,
    /// A mate that was played, by the pawn or minor piece that gave it.
    MateBy,
    /// A mate that was played or avoided: by all its pieces, and by where they stand.
    Mate,
    MatePicture,
    KingDriven,
    Checks,
    Perpetual,
    /// The winner's last checks, and last move.
    Attack,
    LastMove,
    /// The kinds of pieces round the loser's king at the end, and the way by which one of them came.
    Attackers,
    AttackLine,
    /// A motif of the whole game, a common one, a device of a combination, and a mate that has a name.
    NamedTactic,
    Trick,
    NamedDevice,
    NamedMate,
    /// A device by the pieces in it, and by whether it sacrifices and whether it mates.
    DevicePieces,
    DeviceAim,
    /// A device by the kinds of its two moves, and by where it lands from the enemy king.
    DeviceMoves,
    DeviceAtKing,
    /// The motif that the game shows most clearly.
    MainMotif,
    /// Two motifs in one combination.
    MotifPair,

    /// What a passage achieves: alone, with what its key move gives, and with where the kings are.
    Purpose,
    PurposeOfOffer,
    PurposeAtKing,
    /// The key move as a whole, one trait of it, and a motif that it makes.
    KeyMove,
    KeyTrait,
    KeyMotif,
    /// A later move by its place after the key, and two moves of the side in a row.
    NextMove,
    MovePair,
    /// How a move bears on an earlier one: by their places after the key, and by their pieces.
    Relation,
    RelationOfPieces,
    /// The heading under which a textbook would put the combination.
    Theme,
    /// What any move of a passage does to the position, and what stands out in the position at its key.
    Effect,
    Setting,
}

impl Family {
    /// `None` for a clue that only a passage has.
    pub fn part(self) -> Option<Part> {
        const LASTS: [(Family, Part); 6] = [
            (Family::OpeningGroup, Part::Opening),
            (Family::PawnCentre, Part::Pawns),
            (Family::Decision, Part::Structure),
            (Family::Manoeuvre, Part::Plans),
            (Family::EndingPlan, Part::Ending),
            (Family::MotifPair, Part::Tactics),
        ];
        // Counting takes no branch, and the next clue's family is hard to guess.
        let passed = LASTS.iter().filter(|&&(last, _)| last < self).count();
        LASTS.get(passed).map(|&(_, part)| part)
    }

    /// Whether it tells of a passage's moves.
    pub fn is_of_the_shape(self) -> bool {
        (Family::Purpose..=Family::RelationOfPieces).contains(&self)
    }

    /// The family of the clue that a game has this motif.
    pub fn of_motif(motif: Motif) -> Family {
        use Motif::*;
        match (motif.group(), motif) {
            (Group::Structure, _) | (_, OppositeCastling) => Family::NamedStructure,
            (Group::Technique, _) => Family::Technique,
            (Group::Plan, _) => Family::Plan,
            (_, Checkmate | KnightFork | Demolition) => Family::Trick,
            (_, GreekGift | DoubleBishopSacrifice | KingHunt | PerpetualCheck | Windmill | Underpromotion) => {
                Family::NamedTactic
            }
            (_, Stalemate | StalemateTrick | KingMarch) => Family::NamedTactic,
            _ if motif.is_mate_pattern() => Family::NamedMate,
            (Group::Tactic, _) => Family::NamedDevice,
        }
    }
}
