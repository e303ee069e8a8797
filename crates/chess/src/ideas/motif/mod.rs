//! The names of ideas.

#[cfg(test)]
mod examples;
mod set;
mod table;

use serde::Serialize;
use strum::{EnumString, FromRepr, IntoStaticStr, VariantArray};

use self::table::MotifRow;
pub use self::{set::Motifs, table::MotifSection};

/// A motif's number is its bit in the index and part of its clue's key, so it never changes and is never used again.
/// Numbers are below 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumString, FromRepr, IntoStaticStr, VariantArray)]
#[repr(u8)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Motif {
    IsolatedQueenPawn = 0,
    HangingPawns = 1,
    Carlsbad = 2,
    MaroczyBind = 3,
    Hedgehog = 4,
    Stonewall = 5,
    FrenchChain = 6,
    KingsIndianChain = 7,
    BenoniStructure = 8,
    BoleslavskyHole = 9,
    ScheveningenCentre = 10,
    DragonStructure = 11,
    CaroSlavStructure = 12,
    DoubledCPawns = 13,
    IsolatedPawnCouple = 64,
    CzechBenoniChain = 65,
    PanovChain = 66,
    BoleslavskyWall = 67,
    BotvinnikTriangle = 68,
    PawnCentre = 69,

    MinorityAttack = 14,
    PawnStorm = 15,
    OppositeCastling = 16,
    BishopPair = 17,
    RookOnSeventh = 18,
    KnightOutpost = 19,
    Paralysis = 30,
    PawnBreak = 70,
    CentralBreak = 71,
    QueensideMajority = 72,
    KingsideMajority = 73,
    KingsideStorm = 74,
    RookPawnMarch = 75,
    OpenFile = 76,
    WeakPawn = 77,
    BishopOutpost = 78,
    Blockade = 79,
    ColourComplex = 80,
    BadBishop = 81,
    GoodKnight = 82,
    StrongBishop = 83,
    OppositeBishopsAttack = 84,
    LongDiagonal = 85,
    SpaceAdvantage = 86,
    Squeeze = 87,
    BuriedPiece = 88,
    KingAttack = 89,
    UncastledKing = 90,
    QueensidePlay = 91,
    BothWings = 92,
    KnightManoeuvre = 93,
    RookLift = 94,
    KingWalk = 95,
    FianchettoTrade = 96,
    BadBishopTrade = 97,
    BishopForKnight = 98,
    QueenlessMiddlegame = 99,
    QueenTrade = 100,
    TradingDown = 101,
    PositionalExchangeSacrifice = 102,
    PositionalPawnSacrifice = 103,
    PositionalSacrifice = 104,
    PassedPawn = 105,
    ProtectedPassedPawn = 106,
    ConnectedPassedPawns = 107,
    HeavyPieces = 119,
    Counterattack = 120,
    LeadInDevelopment = 121,
    BrokenShelter = 122,
    PawnRoller = 123,
    TripledHeavyPieces = 124,
    Transformation = 125,
    Zugzwang = 126,

    OutsidePassedPawn = 108,
    PawnRace = 109,
    PawnBreakthrough = 110,
    ActiveKing = 111,
    RookBehindPassedPawn = 112,
    KingCutOff = 113,
    LucenaPosition = 114,
    PhilidorPosition = 115,
    Opposition = 116,
    Fortress = 117,
    WrongBishop = 118,

    GreekGift = 20,
    DoubleBishopSacrifice = 21,
    KingHunt = 22,
    PerpetualCheck = 23,
    SmotheredMate = 24,
    BackRankMate = 25,
    Windmill = 26,
    Underpromotion = 27,
    Stalemate = 28,
    KingMarch = 29,
    Checkmate = 31,
    DoubleCheck = 32,
    KnightFork = 33,
    Fork = 34,
    Pin = 35,
    Skewer = 36,
    DiscoveredAttack = 37,
    Deflection = 38,
    Decoy = 39,
    Clearance = 40,
    Interference = 41,
    Zwischenzug = 42,
    RemovingTheDefender = 43,
    TrappedPiece = 44,
    XRay = 45,
    AnastasiaMate = 46,
    ArabianMate = 47,
    BodenMate = 48,
    DovetailMate = 49,
    HookMate = 50,
    Demolition = 51,
    SelfBlock = 52,
    PromotionCombination = 53,
    Overloading = 54,
    Desperado = 55,
    Battery = 56,
    StalemateTrick = 57,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Group {
    /// A named arrangement of pawns.
    Structure,
    /// What a side did with its position, over many moves.
    Plan,
    /// A plan that belongs to the ending alone.
    Technique,
    Tactic,
}

/// Where a motif stands in the table.
#[derive(Clone, Copy)]
struct TablePlace {
    section: &'static MotifSection,
    row: &'static MotifRow,
}

/// By the motifs' numbers.
static PLACES: [Option<TablePlace>; 128] = {
    let mut places = [None; 128];
    let mut sections = MotifSection::ALL;
    while let [section, later_sections @ ..] = sections {
        let mut rows = section.rows;
        while let [row, later_rows @ ..] = rows {
            places[row.motif as usize] = Some(TablePlace { section, row });
            rows = later_rows;
        }
        sections = later_sections;
    }
    places
};

impl Motif {
    fn place(self) -> TablePlace {
        PLACES[self as usize].expect("every motif has a row in the table")
    }

    /// By a table, since a branch on the number could not be predicted.
    pub fn numbered(number: u32) -> Option<Motif> {
        static BY_NUMBER: [Option<Motif>; 128] = {
            let mut motifs = [None; 128];
            let mut number = 0;
            while number < motifs.len() {
                motifs[number] = Motif::from_repr(number as u8);
                number += 1;
            }
            motifs
        };
        *BY_NUMBER.get(number as usize)?
    }

    pub fn group(self) -> Group {
        self.place().section.group
    }

    pub fn is_mate_pattern(self) -> bool {
        use Motif::*;
        matches!(self, BackRankMate | SmotheredMate | AnastasiaMate | ArabianMate | BodenMate | DovetailMate | HookMate)
    }

    pub fn is_pawn_structure(self) -> bool {
        self.group() == Group::Structure
    }

    /// Its name within a sentence.
    pub fn words(self) -> &'static str {
        self.place().row.words
    }

    /// What it means, in one line for a club player.
    pub fn explanation(self) -> &'static str {
        self.place().row.explanation
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In the order of their numbers, from 0.
    const FORMAT_1: &str = "isolated-queen-pawn hanging-pawns carlsbad maroczy-bind hedgehog stonewall french-chain kings-indian-chain \
        benoni-structure boleslavsky-hole scheveningen-centre dragon-structure caro-slav-structure doubled-c-pawns \
        minority-attack pawn-storm opposite-castling bishop-pair rook-on-seventh knight-outpost greek-gift \
        double-bishop-sacrifice king-hunt perpetual-check smothered-mate back-rank-mate windmill underpromotion \
        stalemate king-march paralysis checkmate double-check knight-fork";
    /// From 34.
    const TACTICS: &str = "fork pin skewer discovered-attack deflection decoy clearance interference zwischenzug \
        removing-the-defender trapped-piece x-ray anastasia-mate arabian-mate boden-mate \
        dovetail-mate hook-mate demolition self-block promotion-combination overloading desperado battery \
        stalemate-trick";
    /// From 64.
    const PLANS: &str = "isolated-pawn-couple czech-benoni-chain panov-chain boleslavsky-wall botvinnik-triangle \
        pawn-centre pawn-break central-break queenside-majority kingside-majority kingside-storm \
        rook-pawn-march open-file weak-pawn bishop-outpost blockade colour-complex bad-bishop \
        good-knight strong-bishop opposite-bishops-attack long-diagonal space-advantage squeeze \
        buried-piece king-attack uncastled-king queenside-play both-wings knight-manoeuvre rook-lift \
        king-walk fianchetto-trade bad-bishop-trade bishop-for-knight queenless-middlegame \
        queen-trade trading-down positional-exchange-sacrifice positional-pawn-sacrifice \
        positional-sacrifice passed-pawn protected-passed-pawn connected-passed-pawns \
        outside-passed-pawn pawn-race pawn-breakthrough active-king rook-behind-passed-pawn \
        king-cut-off lucena-position philidor-position opposition fortress wrong-bishop heavy-pieces counterattack \
        lead-in-development broken-shelter pawn-roller tripled-heavy-pieces transformation zugzwang";

    #[test]
    fn the_numbers_of_motifs_are_frozen() {
        for (first, names) in [(0, FORMAT_1), (34, TACTICS), (64, PLANS)] {
            for (number, name) in (first..).zip(names.split(' ')) {
                assert_eq!(name.parse::<Motif>().map(|motif| motif as u8), Ok(number), "{name}");
            }
        }
    }

    #[test]
    fn every_motif_has_one_row_in_the_table() {
        let listed: Vec<_> = MotifSection::ALL.iter().flat_map(MotifSection::motifs).collect();
        for motif in Motif::VARIANTS {
            assert_eq!(listed.iter().filter(|&other| other == motif).count(), 1, "rows of {motif:?} in table.rs");
        }
    }
}
