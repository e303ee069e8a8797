//! The phrases that always mean the same: the joints of a sentence, results, speeds, styles and orders.

use clap::ValueEnum;
use shakmaty::Color;

use crate::{
    game::Speed,
    query::SortKey,
    words::{
        cursor::Cursor,
        flags::{flag, flags},
        meaning::{Condition, Link, Meaning, Verb, Who},
    },
};

const JOINTS: &[(&str, Meaning)] = &[
    ("game|a|an|in|of|from|on|at|all|any|some|only|just|both|each|every|-|so|also|then|but|chess", Meaning::Filler),
    ("show|find|give|get|got|getting|list|search|see|want|need|like|look|looking for?", Meaning::Filler),
    ("me|i|id|you|can|could|would|please|there|is|are|was|were|being|been|do|does|did|it|its", Meaning::Filler),
    ("where|which|that|who|what|when|how|this|these|those|he|she|they|his|her|him|their|between", Meaning::Filler),
    ("similar|example|position|idea|theme|motif|pattern|featuring|containing|involving|including", Meaning::Filler),
    ("played|during|encounter|database|archive|type|style|player|match|matches|tournament|event", Meaning::Filler),
    ("ending|ended|ends|end|finishing|finished|leading|leads|resulting in|with|to", Meaning::Filler),
    ("reaching|reached|reaches|arising|goes|went|going|into|make|made|making|opening", Meaning::Filler),
    ("deliver|delivered|delivering|execute|executed|executing|land|landed|pull|pulled off?", Meaning::Filler),
    ("found|finding|spot|spotted|saved|save|achieve|achieved|gain|gained|manage|managed|involve", Meaning::Filler),
    ("model|instructive|textbook|typical|illustrative|illustrating|showing|lesson|study|about", Meaning::Filler),
    ("how many", Meaning::Filler),
    ("ever|entire|whole|complete|full|career|collection|repertoire|either|our|us|lets", Meaning::Filler),
    ("no|not|non|without|w/o|except|excluding|exclude|minus|never|neither", Meaning::Not),
    ("other|anything|everything than|but", Meaning::Not),
    ("the", Meaning::Link(Link::The)),
    ("and|&|+|plus", Meaning::Link(Link::And)),
    ("or|nor|/", Meaning::Link(Link::Or)),
    ("with|w/|as|playing|play|use|using|used|has|have|had|having", Meaning::Link(Link::With)),
    ("against|vs|v|versus|facing|face|faced|meet|meeting", Meaning::Link(Link::Against)),
    ("defend|defending|defended|fight|fighting against?", Meaning::Link(Link::Against)),
    ("handle|handled|handling|deal|dealt|dealing|answer|answered|countering with?", Meaning::Link(Link::Against)),
    ("respond|responded|reply|replies|replied|response to", Meaning::Link(Link::Against)),
    ("allow|allowed|allowing|suffer|suffered|suffering|concede|conceded from?", Meaning::Link(Link::Against)),
    ("walk|walked|walking|run|ran|running|blunder|blundered|blundering into", Meaning::Link(Link::Against)),
    ("caught|hit|victim by|in|of|with", Meaning::Link(Link::Against)),
    ("to|over", Meaning::Link(Link::To)),
    ("by|for|via", Meaning::Link(Link::By)),
    ("win|won|winning|victory|victories|convert|converted|converting|successful", Meaning::Verb(Verb::Wins)),
    ("defeats|defeated", Meaning::Verb(Verb::Defeats)),
    ("lose|lost|loss|losses|losing|beaten|defeat|resign|resigned", Meaning::Verb(Verb::Loses)),
    ("get|got|getting|is|was|being beaten|defeated|crushed|outplayed|destroyed", Meaning::Verb(Verb::Loses)),
    (
        "beat|beating|defeating|crush|crushes|crushed|crushing|outplay|outplayed|outplaying|destroy|refuting",
        Meaning::Verb(Verb::Beats),
    ),
    ("has|have|had beaten|defeated", Meaning::Verb(Verb::Beats)),
    ("get|got|getting|is|was|being? beaten|defeated|crushed|outplayed|destroyed by", Meaning::Verb(Verb::LosesTo)),
    ("fall|fell|falling|succumb victim|prey? to|for|into", Meaning::Verb(Verb::FallsTo)),
    ("white piece|side?", Meaning::Colour(Color::White)),
    ("black piece|side?", Meaning::Colour(Color::Black)),
    ("winner", Meaning::Party(Who::Winner)),
    ("winning side|player", Meaning::Party(Who::Winner)),
    ("loser", Meaning::Party(Who::Loser)),
    ("losing side|player", Meaning::Party(Who::Loser)),
    ("opponent", Meaning::Party(Who::Opponent)),
    ("castle|castled|castling on? the? queenside|long", Meaning::Castles("O-O-O")),
    ("queenside|long castle|castling", Meaning::Castles("O-O-O")),
    ("o o o", Meaning::Castles("O-O-O")),
    ("castle|castled|castling on? the? kingside|short", Meaning::Castles("O-O")),
    ("kingside|short castle|castling", Meaning::Castles("O-O")),
    ("1-0", Meaning::WonBy(Color::White)),
    ("0-1", Meaning::WonBy(Color::Black)),
    ("bullet|hyperbullet|ultrabullet", Meaning::Speed(Speed::Bullet)),
    ("blitz", Meaning::Speed(Speed::Blitz)),
    ("rapid|rapidplay", Meaning::Speed(Speed::Rapid)),
    ("classical time? control|game|chess?", Meaning::Speed(Speed::Classical)),
    ("standard|slow|long|normal time control", Meaning::Speed(Speed::Classical)),
    ("slow game|chess", Meaning::Speed(Speed::Classical)),
    ("correspondence|daily|postal|corr", Meaning::Speed(Speed::Correspondence)),
];

struct Entry {
    pattern: &'static str,
    flags: &'static str,
    /// What it means after "no"; empty if that cannot be said.
    negated: &'static str,
}

const fn entry(pattern: &'static str, flags: &'static str, negated: &'static str) -> Entry {
    Entry { pattern, flags, negated }
}

/// The bounds for "sharp" and "quiet" are the quartiles of master games, that for "positional" is the median, and
/// a tenth of games are "wild". A game that ends soon has had no time to be anything but quiet.
const STYLES: &[Entry] = &[
    entry("razor|very? sharp", "--min-middlegame-tension 4.2", "--max-middlegame-tension 4.2"),
    entry(
        "tense|complicated|complex|doubleedged|exciting|fighting",
        "--min-middlegame-tension 4.2",
        "--max-middlegame-tension 4.2",
    ),
    entry("wild|crazy|messy|chaotic", "--min-middlegame-tension 4.9", "--max-middlegame-tension 4.9"),
    entry(
        "quiet|calm|dull|boring|peaceful|dry",
        "--max-middlegame-tension 3 --min-moves 20",
        "--min-middlegame-tension 3",
    ),
    entry(
        "positional|strategic|strategical|solid|technical play|chess?",
        "--max-middlegame-tension 3.6 --min-moves 20",
        "--min-middlegame-tension 3.6",
    ),
    entry("sharpest", "--sort middlegame-tension", ""),
    entry("tensest|wildest|craziest", "--sort middlegame-tension", ""),
    entry("most tense|complicated|complex|exciting|sharp", "--sort middlegame-tension", ""),
    entry("quietest|calmest|dullest", "--sort middlegame-tension --reverse --min-moves 20", ""),
];

const OTHERS: &[Entry] = &[
    entry("draw|drawn|drew|drawing|tie|1/2-1/2|1/2|0.5-0.5", "--result draw", "--result decisive"),
    entry("decisive|decided result?", "--result decisive", "--result draw"),
    entry("unfinished|*", "--result *", ""),
    entry("short|miniature|quick", "--max-moves 25", "--min-moves 26"),
    entry("long|marathon|lengthy", "--min-moves 60", "--max-moves 59"),
    entry("grandmaster|gm|master level?", "--min-elo 2400", ""),
    entry("elite|supergm|supergrandmaster level?", "--min-elo 2700", ""),
    entry("top|high level|rated", "--min-elo 2600", ""),
    entry("club|amateur level?", "--max-elo 2200", ""),
    entry("engine? measured|analysed|analyzed", "--measured", ""),
    entry("measured|analysed|analyzed by an? engine|stockfish", "--measured", ""),
    entry("speed chess", "--speed bullet --speed blitz --speed rapid", "--speed classical --speed correspondence"),
    entry("world chess? championship|champ|ch|title match|matches?", "--event world ch", ""),
    entry("candidates tournament|match|matches?", "--event candidat", ""),
    entry("olympiad", "--event olympiad", ""),
    entry("interzonal", "--event interzonal", ""),
    entry("most? beautiful|brilliant|brilliancy|brilliancies|spectacular", "--sort beauty", ""),
    entry("best|great|greatest|finest|nice|nicest|pretty|prettiest|amazing|masterpiece|immortal", "--sort beauty", ""),
    entry("most sacrifices|sacs|sacrificial", "--sort sacrifices", ""),
    entry("fewest|least sacrifices|sacs", "--sort sacrifices --reverse", ""),
    entry("longest first?", "--sort moves", ""),
    entry("shortest|quickest|fastest first?", "--sort moves --reverse", ""),
    entry("most? recent|latest|newest first?", "--sort date", ""),
    entry("oldest|earliest first?", "--sort date --reverse", ""),
    entry("chronological|chronologically order?", "--sort date --reverse", ""),
    entry("strongest first?", "--sort elo", ""),
    entry("highest|best rated|rating|elo first?", "--sort elo", ""),
    entry("weakest first?", "--sort elo --reverse", ""),
    entry("lowest rated|rating|elo first?", "--sort elo --reverse", ""),
    entry("clearest first?", "--sort clarity", ""),
    entry("most similar|alike", "--sort score", ""),
    entry("closest first?", "--sort score", ""),
    entry("in? reverse|reversed|ascending order?", "--reverse", ""),
];

const SORTED_BY: &str = "sort|sorted|order|ordered|rank|ranked by";

/// "sorted by" and any name that `--sort` takes.
pub(super) fn order(cursor: &mut Cursor) -> Option<Meaning> {
    cursor.take(SORTED_BY).then_some(())?;
    cursor.take("the? number of");
    let keys = SortKey::value_variants().iter().filter_map(SortKey::to_possible_value);
    let names = keys.flat_map(|key| {
        let with_key = |name: &str| (name.replace('-', " "), key.get_name().to_owned());
        key.get_name_and_aliases().map(with_key).collect::<Vec<_>>()
    });
    let key = cursor.take_one_of(names)?;
    cursor.take("descending");
    Some(Meaning::Other(Condition::of([flag("sort", key)])))
}

pub(super) fn joint(cursor: &mut Cursor) -> Option<Meaning> {
    cursor.take_one_of(JOINTS.iter().map(|(pattern, meaning)| (pattern, meaning))).cloned()
}

fn condition_of(written: &'static str, negated: &'static str) -> Condition {
    Condition { flags: flags(written), negated: flags(negated) }
}

pub(super) fn style(cursor: &mut Cursor) -> Option<Meaning> {
    let entry = cursor.take_one_of(STYLES.iter().map(|entry| (entry.pattern, entry)))?;
    Some(Meaning::Other(condition_of(entry.flags, entry.negated)))
}

pub(super) fn other(cursor: &mut Cursor) -> Option<Meaning> {
    let entry = cursor.take_one_of(OTHERS.iter().map(|entry| (entry.pattern, entry)))?;
    Some(Meaning::Other(condition_of(entry.flags, entry.negated)))
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    let joints = JOINTS.iter().map(|(pattern, _)| *pattern);
    let entries = STYLES.iter().chain(OTHERS);
    joints.chain(entries.map(|entry| entry.pattern)).chain([SORTED_BY])
}
