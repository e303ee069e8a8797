//! Motifs, by their own names, by the words in which they are printed, and by what players call them.

use std::sync::LazyLock;

use strum::VariantArray;

use crate::{
    ideas::Motif,
    query::words::{cursor::WordCursor, meaning::Meaning, text},
};

const OTHER_NAMES: &[(&str, Motif)] = &[
    ("iqp|isolani", Motif::IsolatedQueenPawn),
    ("isolated queen|d? pawn", Motif::IsolatedQueenPawn),
    ("maroczy", Motif::MaroczyBind),
    ("karlsbad", Motif::Carlsbad),
    ("french structure|chain", Motif::FrenchChain),
    ("kid pawn? structure|chain", Motif::KingsIndianChain),
    ("king indian pawn? structure", Motif::KingsIndianChain),
    ("scheveningen pawn? structure|center", Motif::ScheveningenCentre),
    ("benoni pawn structure", Motif::BenoniStructure),
    ("dragon pawn structure", Motif::DragonStructure),
    ("caro|slav kann? pawn? structure", Motif::CaroSlavStructure),
    ("d5|d4 hole", Motif::BoleslavskyHole),
    ("opposite side|wing|flank? castling|castled|castle king?", Motif::OppositeCastling),
    ("king? castling|castled|castle|king on? opposite side|wing|flank", Motif::OppositeCastling),
    ("two|2 bishop", Motif::BishopPair),
    ("pair of bishop", Motif::BishopPair),
    ("rook|pig on|to the? seventh|7th|second|2nd rank?", Motif::RookOnSeventh),
    ("seventh|7th rank", Motif::RookOnSeventh),
    ("outpost", Motif::KnightOutpost),
    ("octopus knight?", Motif::KnightOutpost),
    ("paralysed|paralyzed", Motif::Paralysis),
    ("greek gift|sacrifice|sac sacrifice|sac?", Motif::GreekGift),
    ("classic|classical bishop sacrifice|sac", Motif::GreekGift),
    ("double|two bishop sacrifice|sac", Motif::DoubleBishopSacrifice),
    ("king chase", Motif::KingHunt),
    ("perpetual|perp", Motif::PerpetualCheck),
    ("smothered checkmate?", Motif::SmotheredMate),
    ("philidor mate|legacy", Motif::SmotheredMate),
    ("backrank|backrow|corridor mate|checkmate|weakness|weaknesses?", Motif::BackRankMate),
    ("weak backrank", Motif::BackRankMate),
    ("seesaw", Motif::Windmill),
    ("underpromote|underpromoted|underpromoting", Motif::Underpromotion),
    ("mate|mating|checkmating attack|net|finish|pattern?", Motif::Checkmate),
    ("double attack", Motif::Fork),
    ("forking", Motif::Fork),
    ("pinning", Motif::Pin),
    ("discovery|discoveries", Motif::DiscoveredAttack),
    ("deflect|deflecting|distraction piece?", Motif::Deflection),
    ("overload|overloading|overloaded|overworked the? piece|defender|queen?", Motif::Overloading),
    ("desperado|desperadoes piece?", Motif::Desperado),
    ("batteries", Motif::Battery),
    ("stalemate trap|swindle|save|resource|defence|defense", Motif::StalemateTrick),
    ("rampaging|crazy|eternal rook", Motif::StalemateTrick),
    ("attraction|lure|luring", Motif::Decoy),
    ("inbetween|intermediate move|check", Motif::Zwischenzug),
    ("in between move|check", Motif::Zwischenzug),
    ("intermezzo", Motif::Zwischenzug),
    ("remove|removing|removal|capturing|eliminating|destroying of? the? defender|guard", Motif::RemovingTheDefender),
    ("undermining", Motif::RemovingTheDefender),
    ("trapping|trap a? piece", Motif::TrappedPiece),
    ("annihilation of the? defence|defense", Motif::RemovingTheDefender),
    ("interception|obstruction", Motif::Interference),
    ("destroying|destruction|demolishing|demolition of? the? pawn|king cover|shelter|shield", Motif::Demolition),
    ("blocking", Motif::SelfBlock),
    ("promotion tactic|trick|combo", Motif::PromotionCombination),
    ("xray", Motif::XRay),
    ("opposite castle|castled|castling", Motif::OppositeCastling),
    ("hunt|hunted|hunting|chase|chased|chasing down? the? enemy? king", Motif::KingHunt),
    ("doubled? rook on the seventh|7th rank?", Motif::RookOnSeventh),
    ("backrank|backrow tactic|combination|problem|trick", Motif::BackRankMate),
    ("mate|checkmate on the backrank", Motif::BackRankMate),
    ("mate|checkmate on the board", Motif::Checkmate),
    ("skewering", Motif::Skewer),
    ("cozio mate", Motif::DovetailMate),
];

const OTHER_NAMES_OF_PLANS: &[(&str, Motif)] = &[
    ("czech benoni pawn? structure", Motif::CzechBenoniChain),
    ("panov pawn? structure", Motif::PanovChain),
    ("botvinnik pawn? structure|setup|formation", Motif::BotvinnikTriangle),
    ("big|strong|full|broad|mobile|ideal pawn? centre|center", Motif::PawnCentre),
    ("pawn? lever", Motif::PawnBreak),
    ("central|centre|center pawn? break|breakthrough", Motif::CentralBreak),
    ("queenside pawn? majority", Motif::QueensideMajority),
    ("kingside pawn? majority", Motif::KingsideMajority),
    ("h pawn march|push|advance|attack", Motif::RookPawnMarch),
    ("seize|seizing|control|controlling|using of? the|an? open? file", Motif::OpenFile),
    ("alekhine gun", Motif::TripledHeavyPieces),
    ("tripled|tripling|triple heavy|major piece", Motif::TripledHeavyPieces),
    ("tripling", Motif::TripledHeavyPieces),
    ("transformation|transforming|conversion of? an|the? advantage", Motif::Transformation),
    ("trading|exchanging one advantage for another", Motif::Transformation),
    ("blockading|blockaded|blockader knight?", Motif::Blockade),
    ("weak colour|color complex", Motif::ColourComplex),
    ("good bishop v|vs|versus|against bad? knight", Motif::StrongBishop),
    ("more? space", Motif::SpaceAdvantage),
    ("squeezing|squeezes|grind|grinding|constriction|restriction", Motif::Squeeze),
    ("buried|entombed|offside bishop|knight|piece", Motif::BuriedPiece),
    ("kingside attack", Motif::KingAttack),
    ("attack|attacking on|against? the? king|kingside", Motif::KingAttack),
    ("king stuck|caught|left? in the centre|center|middle", Motif::UncastledKing),
    ("queenside attack|pressure|expansion|initiative", Motif::QueensidePlay),
    ("principle? of? two weaknesses", Motif::BothWings),
    ("knight reroute|rerouting|tour|transfer", Motif::KnightManoeuvre),
    ("rook swing", Motif::RookLift),
    ("trading|exchanging|exchange|swapping of|off? the|a? fianchetto|fianchettoed bishop", Motif::FianchettoTrade),
    ("trading|exchanging|exchange|swapping of|off? the|a? bad bishop", Motif::BadBishopTrade),
    ("queenless", Motif::QueenlessMiddlegame),
    ("simplification|simplifying|liquidation", Motif::TradingDown),
    ("passer", Motif::PassedPawn),
    ("protected passer", Motif::ProtectedPassedPawn),
    ("connected passer", Motif::ConnectedPassedPawns),
    ("outside|distant passer", Motif::OutsidePassedPawn),
    ("major piece play|middlegame?", Motif::HeavyPieces),
    ("counterattacking|counterplay", Motif::Counterattack),
    ("development lead|advantage", Motif::LeadInDevelopment),
    ("king activity|activation|centralisation|centralization", Motif::ActiveKing),
    ("cutting|cut off the? king", Motif::KingCutOff),
    ("lucena", Motif::LucenaPosition),
    ("building a|the bridge", Motif::LucenaPosition),
    ("early queen trade|exchange|swap", Motif::QueenlessMiddlegame),
    ("queen come|came|are|were|get|got? off|traded|exchanged|swapped the? board? early?", Motif::QueenlessMiddlegame),
    ("middlegame without queen", Motif::QueenlessMiddlegame),
    ("pawn storm against|on|at the? castled|enemy? king", Motif::PawnStorm),
    ("storming", Motif::PawnStorm),
    ("lifting|lift|lifted|swinging a|the? rook", Motif::RookLift),
    ("attack|attacking|attacked on|against? the? uncastled king", Motif::UncastledKing),
    ("attack|attacking|attacked on|against? the? castled|enemy king", Motif::KingAttack),
    ("attack|attacking|play on the queenside", Motif::QueensidePlay),
    ("good|strong knight bad? bishop?", Motif::GoodKnight),
    ("knight v|vs|versus|against a? bad bishop", Motif::GoodKnight),
    ("bishop v|vs|versus|against a? bad knight", Motif::StrongBishop),
    ("philidor defence|defense|draw? in? rook endgame|ending", Motif::PhilidorPosition),
    ("harry the? h? pawn?", Motif::RookPawnMarch),
    ("pawn majority on the queenside", Motif::QueensideMajority),
    ("fortresses", Motif::Fortress),
    ("wrong colour|color|coloured|colored bishop", Motif::WrongBishop),
    ("wrong rook pawn", Motif::WrongBishop),
];

/// These say a little more or less than their motif does, so a note tells what is searched for.
const NEAR_NAMES: &[(&str, Motif)] = &[
    ("family|royal fork", Motif::KnightFork),
    ("queen and? bishop|rook battery", Motif::Battery),
    ("trap|trapped|trapping a|the? queen|rook|bishop|knight", Motif::TrappedPiece),
    ("queen trap", Motif::TrappedPiece),
    ("doubled|doubling rook", Motif::OpenFile),
    ("backward pawn", Motif::WeakPawn),
    ("pawn weakness|weaknesses", Motif::WeakPawn),
    ("weak? dark|light square|squared weakness|weaknesses|complex|strategy|domination|control?", Motif::ColourComplex),
    ("h pawn", Motif::RookPawnMarch),
    ("defensive play|masterpiece|skill?", Motif::Counterattack),
    ("weak square", Motif::ColourComplex),
    ("weak|weakened|exposed|open king", Motif::BrokenShelter),
    ("queen exchange|swap", Motif::QueenTrade),
    ("trading|exchanging|trade|swapping of|off? the? queen", Motif::QueenTrade),
];

const PASSIVES: &[(&str, Motif)] = &[
    ("mated|checkmated", Motif::Checkmate),
    ("mated|checkmated on the backrank", Motif::BackRankMate),
    ("backrank mated", Motif::BackRankMate),
    ("stalemated", Motif::Stalemate),
    ("forked", Motif::Fork),
    ("pinned piece?", Motif::Pin),
    ("skewered", Motif::Skewer),
    ("squeezed", Motif::Squeeze),
    ("zugzwanged", Motif::Zugzwang),
    ("queen|piece|rook|bishop|knight get|got|getting|is|was|being trapped", Motif::TrappedPiece),
];

/// Words that add nothing after a motif's name.
const TAIL: &str = "pawn? structure|formation|setup|tactic|combination|combo|trick|plan|advantage|technique|strategy|attack|manoeuvre|maneuver|control|play";

/// A name as a pattern that lets its words be singular, spelled in the American way, or lack their articles.
fn pattern_of(name: &str) -> String {
    let part = |word: text::Word| match word.plain.as_str() {
        "the" | "a" | "an" => "the|a|an?".into(),
        "mate" => "mate|checkmate".into(),
        "sacrifice" => "sacrifice|sac".into(),
        "ending" => "ending|endgame".into(),
        "against" => "against|vs|v|versus".into(),
        "manoeuvre" => "manoeuvre|maneuver".into(),
        "centre" => "centre|center".into(),
        "colour" | "coloured" => "colour|color|coloured|colored".into(),
        plain => plain.strip_suffix('s').filter(|stem| stem.len() >= 3).unwrap_or(plain).to_owned(),
    };
    text::words(name).into_iter().map(part).collect::<Vec<_>>().join(" ")
}

static PATTERNS: LazyLock<Vec<(String, Motif)>> = LazyLock::new(|| {
    let own_names = Motif::VARIANTS.iter().map(|&motif| (pattern_of(motif.into()), motif));
    let printed = Motif::VARIANTS.iter().map(|&motif| (pattern_of(motif.words()), motif));
    own_names
        .chain(printed)
        .chain(OTHER_NAMES.iter().chain(OTHER_NAMES_OF_PLANS).map(|&(pattern, motif)| (pattern.into(), motif)))
        .collect()
});

pub(super) fn active(cursor: &mut WordCursor) -> Option<Meaning> {
    let motif = cursor.take_one_of(PATTERNS.iter().map(|(pattern, motif)| (pattern, *motif)))?;
    // The Stonewall Attack is an opening.
    if !(motif.is_pawn_structure() && cursor.sees("attack")) {
        cursor.take(TAIL);
    }
    Some(Meaning::Motif { motif, is_passive: false })
}

pub(super) fn near(cursor: &mut WordCursor) -> Option<Meaning> {
    let motif = cursor.take_one_of(NEAR_NAMES.iter().copied())?;
    cursor.take(TAIL);
    let taken_for = Meaning::Widened(format!("the motif \"{}\"", motif.words()));
    Some(Meaning::Several(vec![Meaning::Motif { motif, is_passive: false }, taken_for]))
}

/// The first word of "positional queen sacrifice". The rest names the piece.
pub(super) fn positional(cursor: &mut WordCursor) -> Option<Meaning> {
    let is_sacrifice = cursor.take("positional") && cursor.sees("queen|rook|piece|bishop|knight sacrifice|sac");
    is_sacrifice.then_some(Meaning::Motif { motif: Motif::PositionalSacrifice, is_passive: false })
}

pub(super) fn passive(cursor: &mut WordCursor) -> Option<Meaning> {
    cursor.take_one_of(PASSIVES.iter().copied()).map(|motif| Meaning::Motif { motif, is_passive: true })
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    let passives = PASSIVES.iter().chain(NEAR_NAMES).map(|(pattern, _)| *pattern);
    PATTERNS.iter().map(|(pattern, _)| pattern.as_str()).chain(passives).chain([TAIL])
}
