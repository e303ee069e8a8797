//! Which plans are akin.

use super::Motif;

/// Plans that a book would treat together, and that are therefore akin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chapter {
    Breaks,
    Majorities,
    Storms,
    KingAttack,
    Files,
    WeakPawns,
    Squares,
    GoodBishops,
    BadPieces,
    Space,
    Regrouping,
    Trades,
    Sacrifices,
    PassedPawns,
    King,
    RookEndings,
    Holding,
}

impl Chapter {
    pub fn of(motif: Motif) -> Option<Chapter> {
        use Motif::*;
        Some(match motif {
            CentralBreak | PawnRoller | PawnBreakthrough => Chapter::Breaks,
            QueensideMajority | KingsideMajority => Chapter::Majorities,
            PawnStorm | KingsideStorm | RookPawnMarch => Chapter::Storms,
            KingAttack | UncastledKing | BrokenShelter | LeadInDevelopment | RookLift | OppositeBishopsAttack => {
                Chapter::KingAttack
            }
            OpenFile | RookOnSeventh | HeavyPieces | TripledHeavyPieces => Chapter::Files,
            WeakPawn | MinorityAttack | BishopForKnight | QueensidePlay => Chapter::WeakPawns,
            KnightOutpost | BishopOutpost | Blockade | ColourComplex => Chapter::Squares,
            BishopPair | StrongBishop | LongDiagonal => Chapter::GoodBishops,
            BadBishop | GoodKnight | BuriedPiece => Chapter::BadPieces,
            SpaceAdvantage | Squeeze | Paralysis | Zugzwang => Chapter::Space,
            KnightManoeuvre | KingWalk | BothWings => Chapter::Regrouping,
            FianchettoTrade | BadBishopTrade | QueenlessMiddlegame | QueenTrade | TradingDown | Transformation => {
                Chapter::Trades
            }
            PositionalExchangeSacrifice | PositionalPawnSacrifice | PositionalSacrifice => Chapter::Sacrifices,
            PassedPawn | ProtectedPassedPawn | ConnectedPassedPawns | OutsidePassedPawn | PawnRace => {
                Chapter::PassedPawns
            }
            ActiveKing | Opposition => Chapter::King,
            RookBehindPassedPawn | KingCutOff | LucenaPosition | PhilidorPosition => Chapter::RookEndings,
            Counterattack | Fortress | WrongBishop => Chapter::Holding,
            _ => return None,
        })
    }
}
