//! The words that hold a sentence together: filler, links, verbs and sides. And those that no filter can say.

use shakmaty::Color;

use crate::query::words::{
    cursor::WordCursor,
    meaning::{Connective, Meaning, Noun, Verb, Who},
};

/// The only words that are passed over. None of them says anything about which games are wanted.
const FILLER: [&str; 16] = [
    "game|example|chess|database|archive|a|an|any|all|some|each|every|only|just|ever|few|please|pls|thanks|-",
    "in|of|from|on|at|during|between|about|so|also|then|but|there|where|which|that|who|what|when|whenever|how",
    "is|are|was|were|be|being|been|do|does|did|can|could|would|you|it|its|this|these|those|he|she|they|his|her|him|their",
    "show|find|give|get|list|search|see|fetch|tell me|us? for?",
    "i|id|im|we? am|would? want|need|look|looking to|for?",
    "id|would like to?",
    "i would like to?",
    "how many",
    "looking|searching for",
    "hi|hey|hello|more|anyway|want|need|if|whose|while|should|love|wish|interested|let|help",
    "thank you",
    "this|that one",
    "with|as? either|both colour|color",
    "every|each time",
    "of? all time",
    "couple|handful of",
];

/// Verbs that only lead to what follows: "featuring a fork", "ended in stalemate".
const LEAD_INS: [&str; 8] = [
    "featuring|feature|containing|contain|involving|involve|including|include|showing|illustrating|demonstrating|illustrate",
    "ending|ended|end|finishing|finished|finishes|leading|lead|led|resulting|resulted|decided in|with|to|by",
    "reaching|reached|reaches|reach|arising|goes|go|went|going|lasting|lasted|took|transposing into|to?",
    "make|made|making|got|getting|land|landed|pull|pulled|achieve|achieved|gain|gained|manage|managed|try|tried off|to?",
    "deliver|delivered|delivering|execute|executed|executing|found|finding|spot|spotted|launch|launched|launching",
    "start|started|starting|begin|began|beginning with?",
    "open|opened|opening with",
    "into|still|after|someone|somebody|anyone|anybody|anything|something|happen|happened|occur|occurred|appear",
];

const NOUNS: [(&str, Noun); 9] = [
    (
        "position|idea|theme|motif|pattern|plan|type|technique|strategy|trick|moment|middlegame|structure|setup",
        Noun::Idea,
    ),
    ("opening|line|variation|defence|defense|system|theory|mainline", Noun::Opening),
    ("tournament|event|match|matches|competition", Noun::Event),
    ("player|people|level", Noun::Player),
    ("complete|entire|whole|full? career|collection|repertoire|record|result|score", Noun::Career),
    ("encounter|rivalry|h2h|meeting|clash|clashes|battle|duel", Noun::Pairing),
    ("head to head", Noun::Pairing),
    ("each other", Noun::Pairing),
    ("style", Noun::Style),
];

const JOINTS: &[(&str, Meaning)] = &[
    (
        "no|not|non|without|w/o|except|excluding|exclude|minus|never|neither|avoid|avoiding|skip|ignore|ignoring|hide any|for?",
        Meaning::Not,
    ),
    ("dont|didnt|doesnt|arent|isnt|wasnt|werent include|show|want|have|play?", Meaning::Not),
    ("other|anything|everything than|but|except", Meaning::Not),
    ("leave|leaving|filter|apart|aside out|from", Meaning::Not),
    ("neither side|player", Meaning::Not),
    ("nobody", Meaning::Not),
    ("the", Meaning::Link(Connective::The)),
    ("and|&|+|plus", Meaning::Link(Connective::And)),
    ("or|nor|/", Meaning::Link(Connective::Or)),
    (
        "with|w/|as|playing|play|played|use|using|used|has|have|had|having|chose|choose|employ|employed",
        Meaning::Link(Connective::With),
    ),
    ("against|vs|v|versus|facing|face|faced|meet|met|x", Meaning::Link(Connective::Against)),
    ("defend|defending|defended|fight|fighting|fought against", Meaning::Link(Connective::Against)),
    ("defend|defending|defended", Meaning::Link(Connective::Defending)),
    ("handle|handled|handling", Meaning::Link(Connective::Handling)),
    ("meeting|counter|countered", Meaning::Link(Connective::Against)),
    ("deal|dealt|dealing|answer|answered|countering with|to?", Meaning::Link(Connective::Against)),
    ("respond|responded|reply|replies|replied|response|antidote to", Meaning::Link(Connective::Against)),
    ("allow|allowed|allowing|suffer|suffered|suffering|concede|conceded from?", Meaning::Link(Connective::Against)),
    ("walk|walked|walking|run|ran|running|blunder|blundered|blundering into", Meaning::Link(Connective::Against)),
    ("caught|hit|victim by|in|of|with", Meaning::Link(Connective::Against)),
    ("to|over", Meaning::Link(Connective::To)),
    ("by|for|via|through", Meaning::Link(Connective::By)),
    ("played by", Meaning::Link(Connective::By)),
    ("like", Meaning::Link(Connective::Like)),
    ("similar|comparable to?", Meaning::Link(Connective::Like)),
    ("resembling|resemble", Meaning::Link(Connective::Like)),
    (
        "win|won|winning|victory|victories|convert|converted|converting|successful|successfully|triumph|worked|succeed|succeeded",
        Meaning::Verb(Verb::Wins),
    ),
    ("grind|grinding|ground out a? win?", Meaning::Verb(Verb::Wins)),
    ("defeats|defeated", Meaning::Verb(Verb::Defeats)),
    ("lose|lost|loss|losses|losing|beaten|defeat|disaster", Meaning::Verb(Verb::Loses)),
    (
        "get|got|getting|is|was|being beaten|defeated|crushed|outplayed|destroyed|demolished|smashed|punished|refuted",
        Meaning::Verb(Verb::Loses),
    ),
    (
        "beat|beating|defeating|crush|crushes|crushed|crushing|outplay|outplayed|outplaying|destroy|destroyed|destroying",
        Meaning::Verb(Verb::Beats),
    ),
    (
        "refute|refuting|refuted|punish|punishes|punishing|punished|smash|smashes|smashed|smashing",
        Meaning::Verb(Verb::Beats),
    ),
    (
        "demolish|demolishes|demolished|demolishing|dominate|dominated|dominating|dismantle|dismantled|dismantling",
        Meaning::Verb(Verb::Beats),
    ),
    ("take|took|taking|grind|grinding down", Meaning::Verb(Verb::Beats)),
    ("has|have|had ever? beaten|defeated", Meaning::Verb(Verb::Beats)),
    (
        "get|got|getting|is|was|being? beaten|defeated|crushed|outplayed|destroyed|demolished|smashed by",
        Meaning::Verb(Verb::LosesTo),
    ),
    ("fall|fell|falling|succumb victim|prey? to|for|into", Meaning::Verb(Verb::FallsTo)),
    ("white piece|side|player?", Meaning::Colour(Color::White)),
    ("black piece|side|player?", Meaning::Colour(Color::Black)),
    ("winner", Meaning::Party(Who::Winner)),
    ("winning side|player", Meaning::Party(Who::Winner)),
    ("loser", Meaning::Party(Who::Loser)),
    ("losing side|player", Meaning::Party(Who::Loser)),
    ("opponent|opp", Meaning::Party(Who::Opponent)),
    ("1-0", Meaning::WonBy(Color::White)),
    ("0-1", Meaning::WonBy(Color::Black)),
    ("my|mine|myself|i|me|im|ive own?", Meaning::Me),
];

const OF_MISTAKES: &str = "searches know no mistakes, but a review finds a player's";
const OF_PEOPLE: &str = "the index knows no more of a player than the name and the rating";

/// These are refused with a reason, and so are never taken for a typo or for somebody's name.
const UNSAYABLE: [(&str, &str); 17] = [
    (
        "blunder|blundered|blundering|mistake|error|inaccuracy|inaccuracies|missed|misses|hung|hang|accuracy|accurate|flawless",
        OF_MISTAKES,
    ),
    ("worst|ugliest", "games can be ordered by beauty, length, rating, date and sharpness"),
    ("time trouble|pressure|scramble", "searches know no clocks, only whether a game was lost on time"),
    ("zeitnot", "searches know no clocks, only whether a game was lost on time"),
    ("world champion", "name the players, or write \"world championship\""),
    ("female|male|junior|senior|teenager|teen|child|children|young|prodigy|prodigies|aged", OF_PEOPLE),
    ("year old", OF_PEOPLE),
    (
        "soviet|russian|american|indian|chinese|german|british|dutch|french|english|spanish player|master|gm|gms|school",
        OF_PEOPLE,
    ),
    ("annotated|commented|commentary|annotation", "searches do not look at comments"),
    ("chess960|960|freestyle|crazyhouse|variant", "no filter tells variants apart"),
    ("fischer random", "no filter tells variants apart"),
    ("online|otb", "games can be told apart by their speed or their event"),
    ("over the board", "games can be told apart by their speed or their event"),
    ("puzzle|exercise", "exercises are made from the games that a search finds, so search for those"),
    ("last|final round", "give the round's number"),
    (
        "novelty|novelties|trap|sideline|offbeat|rare|unusual|popular",
        "the explorer shows what is played from a position",
    ),
    ("random", "games can be ordered by beauty, length, rating, date and sharpness"),
];

pub(super) fn filler(cursor: &mut WordCursor) -> Option<Meaning> {
    cursor.take_one_of(FILLER.map(|pattern| (pattern, Meaning::Filler)))
}

pub(super) fn lead_in(cursor: &mut WordCursor) -> Option<Meaning> {
    cursor.take_one_of(LEAD_INS.map(|pattern| (pattern, Meaning::LeadIn)))
}

pub(super) fn noun(cursor: &mut WordCursor) -> Option<Meaning> {
    cursor.take_one_of(NOUNS).map(Meaning::Noun)
}

pub(super) fn joint(cursor: &mut WordCursor) -> Option<Meaning> {
    // Who begins with "I play the London" tells what is of interest, and does not ask for their own games.
    let is_at_start = cursor.at == 0;
    let interests = [
        ("i|im|we am? play|playing|use|learn|learning|study|studying", Connective::With),
        ("i|im|we am? face|facing|struggle|struggling against|with?", Connective::Against),
    ];
    if let Some(link) = cursor.take_one_of(interests.into_iter().filter(|_| is_at_start)) {
        return Some(Meaning::Link(link));
    }
    cursor.take_one_of(JOINTS.iter().map(|(pattern, meaning)| (pattern, meaning))).cloned()
}

pub(super) fn unsayable(cursor: &mut WordCursor) -> Option<Meaning> {
    cursor.take_one_of(UNSAYABLE).map(Meaning::Unsayable)
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    let joints = JOINTS.iter().map(|(pattern, _)| *pattern);
    let others = NOUNS.map(|(pattern, _)| pattern).into_iter().chain(UNSAYABLE.map(|(pattern, _)| pattern));
    FILLER.into_iter().chain(LEAD_INS).chain(joints).chain(others)
}
