//! The names of ideas.

use serde::Serialize;
use strum::{EnumString, FromRepr, IntoStaticStr, VariantArray};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// A named arrangement of pawns.
    Structure,
    /// What a side did with its position, over many moves.
    Plan,
    /// A plan that belongs to the ending alone.
    Technique,
    Tactic,
}

struct Description {
    group: Group,
    words: &'static str,
}

impl Motif {
    fn description(self) -> Description {
        let structure = |words| Description { group: Group::Structure, words };
        let plan = |words| Description { group: Group::Plan, words };
        let technique = |words| Description { group: Group::Technique, words };
        let tactic = |words| Description { group: Group::Tactic, words };
        match self {
            Motif::IsolatedQueenPawn => structure("isolated queen's pawn"),
            Motif::HangingPawns => structure("hanging pawns"),
            Motif::Carlsbad => structure("Carlsbad structure"),
            Motif::MaroczyBind => structure("Maróczy bind"),
            Motif::Hedgehog => structure("Hedgehog"),
            Motif::Stonewall => structure("Stonewall"),
            Motif::FrenchChain => structure("French pawn chain"),
            Motif::KingsIndianChain => structure("King's Indian pawn chain"),
            Motif::BenoniStructure => structure("Benoni structure"),
            Motif::BoleslavskyHole => structure("Boleslavsky hole"),
            Motif::ScheveningenCentre => structure("Scheveningen centre"),
            Motif::DragonStructure => structure("Dragon structure"),
            Motif::CaroSlavStructure => structure("Caro-Slav structure"),
            Motif::DoubledCPawns => structure("doubled c-pawns"),
            Motif::IsolatedPawnCouple => structure("isolated pawn couple"),
            Motif::CzechBenoniChain => structure("Czech Benoni pawn chain"),
            Motif::PanovChain => structure("Panov pawn chain"),
            Motif::BoleslavskyWall => structure("Boleslavsky wall"),
            Motif::BotvinnikTriangle => structure("Botvinnik triangle"),
            Motif::PawnCentre => structure("classical pawn centre"),

            Motif::MinorityAttack => plan("minority attack"),
            Motif::PawnStorm => plan("pawn storm with the kings apart"),
            Motif::OppositeCastling => plan("castling on opposite wings"),
            Motif::BishopPair => plan("bishop pair"),
            Motif::RookOnSeventh => plan("rook on the seventh rank"),
            Motif::KnightOutpost => plan("knight on an outpost"),
            Motif::Paralysis => plan("pieces left with hardly a safe move"),
            Motif::PawnBreak => plan("pawn break"),
            Motif::CentralBreak => plan("break in the centre"),
            Motif::QueensideMajority => plan("advance of the queenside majority"),
            Motif::KingsideMajority => plan("advance of the kingside majority"),
            Motif::KingsideStorm => plan("kingside pawn storm"),
            Motif::RookPawnMarch => plan("march of the rook's pawn"),
            Motif::OpenFile => plan("control of an open file"),
            Motif::WeakPawn => plan("siege of a weak pawn"),
            Motif::BishopOutpost => plan("bishop on an outpost"),
            Motif::Blockade => plan("blockade"),
            Motif::ColourComplex => plan("play on the squares of one colour"),
            Motif::BadBishop => plan("play against a bad bishop"),
            Motif::GoodKnight => plan("good knight against bad bishop"),
            Motif::StrongBishop => plan("strong bishop against knight"),
            Motif::OppositeBishopsAttack => plan("attack with opposite-coloured bishops"),
            Motif::LongDiagonal => plan("bishop on the long diagonal"),
            Motif::SpaceAdvantage => plan("space advantage"),
            Motif::Squeeze => plan("squeeze"),
            Motif::BuriedPiece => plan("piece shut out of play"),
            Motif::KingAttack => plan("attack on the castled king"),
            Motif::UncastledKing => plan("attack on the king in the centre"),
            Motif::QueensidePlay => plan("pressure on the queenside"),
            Motif::BothWings => plan("play on both wings"),
            Motif::KnightManoeuvre => plan("knight manoeuvre"),
            Motif::RookLift => plan("rook lift"),
            Motif::KingWalk => plan("king's walk to the other wing"),
            Motif::FianchettoTrade => plan("trade of the fianchettoed bishop"),
            Motif::BadBishopTrade => plan("trade of the bad bishop"),
            Motif::BishopForKnight => plan("bishop for knight to double pawns"),
            Motif::QueenlessMiddlegame => plan("queenless middlegame"),
            Motif::QueenTrade => plan("queen trade for a better ending"),
            Motif::TradingDown => plan("trading down"),
            Motif::PositionalExchangeSacrifice => plan("positional exchange sacrifice"),
            Motif::PositionalPawnSacrifice => plan("positional pawn sacrifice"),
            Motif::PositionalSacrifice => plan("positional sacrifice of a piece or more"),
            Motif::PassedPawn => plan("advance of a passed pawn"),
            Motif::ProtectedPassedPawn => plan("protected passed pawn"),
            Motif::ConnectedPassedPawns => plan("connected passed pawns"),
            Motif::HeavyPieces => plan("play with heavy pieces alone"),
            Motif::Counterattack => plan("defence and counterattack"),
            Motif::LeadInDevelopment => plan("lead in development"),
            Motif::BrokenShelter => plan("play against a broken king's shelter"),
            Motif::PawnRoller => plan("pawn roller"),
            Motif::TripledHeavyPieces => plan("tripled heavy pieces"),
            Motif::Transformation => plan("trade of one advantage for another"),
            Motif::Zugzwang => plan("zugzwang"),

            Motif::OutsidePassedPawn => technique("outside passed pawn"),
            Motif::PawnRace => technique("pawn race"),
            Motif::PawnBreakthrough => technique("pawn breakthrough"),
            Motif::ActiveKing => technique("active king"),
            Motif::RookBehindPassedPawn => technique("rook behind a passed pawn"),
            Motif::KingCutOff => technique("king cut off"),
            Motif::LucenaPosition => technique("Lucena position"),
            Motif::PhilidorPosition => technique("Philidor's position"),
            Motif::Opposition => technique("opposition"),
            Motif::Fortress => technique("fortress"),
            Motif::WrongBishop => technique("wrong bishop"),

            Motif::GreekGift => tactic("Greek gift"),
            Motif::DoubleBishopSacrifice => tactic("double bishop sacrifice"),
            Motif::KingHunt => tactic("king hunt"),
            Motif::PerpetualCheck => tactic("perpetual check"),
            Motif::SmotheredMate => tactic("smothered mate"),
            Motif::BackRankMate => tactic("back-rank mate"),
            Motif::Windmill => tactic("windmill"),
            Motif::Underpromotion => tactic("underpromotion"),
            Motif::Stalemate => tactic("stalemate"),
            Motif::KingMarch => tactic("king march"),
            Motif::Checkmate => tactic("checkmate"),
            Motif::DoubleCheck => tactic("double check"),
            Motif::KnightFork => tactic("knight fork"),
            Motif::Fork => tactic("fork"),
            Motif::Pin => tactic("pin"),
            Motif::Skewer => tactic("skewer"),
            Motif::DiscoveredAttack => tactic("discovered attack"),
            Motif::Deflection => tactic("deflection"),
            Motif::Decoy => tactic("decoy"),
            Motif::Clearance => tactic("clearance"),
            Motif::Interference => tactic("interference"),
            Motif::Zwischenzug => tactic("zwischenzug"),
            Motif::RemovingTheDefender => tactic("removing the defender"),
            Motif::TrappedPiece => tactic("trapped piece"),
            Motif::XRay => tactic("X-ray"),
            Motif::AnastasiaMate => tactic("Anastasia's mate"),
            Motif::ArabianMate => tactic("Arabian mate"),
            Motif::BodenMate => tactic("Boden's mate"),
            Motif::DovetailMate => tactic("dovetail mate"),
            Motif::HookMate => tactic("hook mate"),
            Motif::Demolition => tactic("demolition of the king's shelter"),
            Motif::SelfBlock => tactic("self-block"),
            Motif::PromotionCombination => tactic("promotion combination"),
            Motif::Overloading => tactic("overloading"),
            Motif::Desperado => tactic("desperado"),
            Motif::Battery => tactic("battery"),
            Motif::StalemateTrick => tactic("stalemate trick"),
        }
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
        self.description().group
    }

    pub fn is_mate_pattern(self) -> bool {
        use Motif::*;
        matches!(self, BackRankMate | SmotheredMate | AnastasiaMate | ArabianMate | BodenMate | DovetailMate | HookMate)
    }

    pub fn is_pawn_structure(self) -> bool {
        self.group() == Group::Structure
    }

    pub fn words(self) -> &'static str {
        self.description().words
    }
}

/// A set of motifs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Motifs(u128);

impl Motifs {
    pub fn contains(self, motif: Motif) -> bool {
        self.0 >> motif as u8 & 1 == 1
    }

    pub fn with(self, motif: Motif) -> Motifs {
        Motifs(self.0 | 1 << motif as u8)
    }

    /// Those that either set has.
    pub fn and(self, others: Motifs) -> Motifs {
        Motifs(self.0 | others.0)
    }

    /// Those that both sets have.
    pub fn among(self, others: Motifs) -> Motifs {
        Motifs(self.0 & others.0)
    }

    pub fn has_all(self, others: Motifs) -> bool {
        self.0 & others.0 == others.0
    }

    pub fn has_any(self, others: Motifs) -> bool {
        self.0 & others.0 != 0
    }

    /// In the order of their numbers.
    pub fn iter(self) -> impl Iterator<Item = Motif> {
        let without_lowest = |&bits: &u128| Some(bits & bits.wrapping_sub(1));
        let remaining = std::iter::successors(Some(self.0), without_lowest).take_while(|&bits| bits != 0);
        remaining.filter_map(|bits| Motif::numbered(bits.trailing_zeros()))
    }

    /// A bit for each of the motifs numbered below 64.
    pub fn low(self) -> u64 {
        self.0 as u64
    }

    /// A bit for each of the rest.
    pub fn high(self) -> u64 {
        (self.0 >> 64) as u64
    }

    pub fn from_halves(low: u64, high: u64) -> Motifs {
        Motifs(u128::from(high) << 64 | u128::from(low))
    }
}

impl FromIterator<Motif> for Motifs {
    fn from_iter<I: IntoIterator<Item = Motif>>(motifs: I) -> Motifs {
        Motifs(motifs.into_iter().fold(0, |bits, motif| bits | 1 << motif as u8))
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
    fn a_set_holds_every_motif() {
        let all: Motifs = Motif::VARIANTS.iter().copied().collect();
        assert_eq!(Motifs::from_halves(all.low(), all.high()).iter().count(), Motif::VARIANTS.len());
    }
}
