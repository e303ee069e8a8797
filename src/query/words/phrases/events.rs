//! Events that archives abbreviate, speeds, and games that are known by name.

use std::sync::LazyLock;

use super::numbers::number;
use crate::{
    game::{Speed, Tag, Tags},
    query::{
        Condition, FamousGame, FamousWanted,
        words::{
            cursor::WordCursor,
            meaning::{Meaning, Sense},
            text,
        },
    },
};

/// Each with the words of which an event's name has one set.
const EVENTS: [(&str, &[&str]); 15] = [
    ("world chess? championship|champ|ch|title match|matches?", &["world ch", "wch"]),
    ("wc|wch|wcc|title match|matches", &["world ch", "wch"]),
    ("wc|wch|wcc", &["world ch", "wch"]),
    ("world blitz championship?", &["world blitz", "wch blitz"]),
    ("world rapid championship?", &["world rapid", "wch rapid"]),
    ("candidate tournament|match|matches?", &["candidat"]),
    ("chess? olympiad|olympic", &["olympiad", "ol (men)"]),
    ("interzonal", &["interzonal"]),
    ("us|usa|american chess? championship|champ|ch", &["usa-ch", "ch-usa", "us championship"]),
    ("soviet|ussr|urs chess? championship|champ|ch", &["urs-ch", "ch-urs", "ussr championship"]),
    ("russian chess? championship|champ|ch|superfinal", &["rus-ch", "ch-rus", "russian championship"]),
    ("british chess? championship|champ|ch", &["bcf-ch", "ch-gbr", "british ch"]),
    ("wijk aan? zee?", &["wijk", "hoogovens", "corus", "tata steel"]),
    ("women|woman|ladies", &["women"]),
    ("simul|simultaneous exhibition?", &["simul"]),
];

const SPEEDS: [(&str, &[Speed]); 9] = [
    ("bullet|hyperbullet|ultrabullet", &[Speed::Bullet]),
    ("blitz", &[Speed::Blitz]),
    ("rapid|rapidplay", &[Speed::Rapid]),
    ("classical", &[Speed::Classical]),
    ("standard|slow|long|normal time control", &[Speed::Classical]),
    ("slow|serious game|chess", &[Speed::Classical]),
    ("correspondence|daily|postal|corr", &[Speed::Correspondence]),
    ("speed chess|game", &[Speed::Bullet, Speed::Blitz, Speed::Rapid]),
    ("fast|faster|short time control", &[Speed::Bullet, Speed::Blitz, Speed::Rapid]),
];
const FAMOUS: &str = "most? famous|legendary|wellknown|celebrated|iconic";

pub(super) fn event(cursor: &mut WordCursor) -> Option<Meaning> {
    Some(Meaning::Event(cursor.take_one_of(EVENTS)?.iter().map(|&words| words.into()).collect()))
}

pub(super) fn speed(cursor: &mut WordCursor) -> Option<Meaning> {
    let speeds = cursor.take_one_of(SPEEDS)?;
    cursor.take("time control");
    Some(Meaning::Speed(speeds.into()))
}

/// "3+2", "5 minute". The index knows only the speed that it belongs to.
pub(super) fn time_control(cursor: &mut WordCursor) -> Option<Meaning> {
    let minutes = number(cursor).filter(|&minutes| minutes <= 180.0)?;
    let increment = cursor.attempt(|cursor| cursor.take("+").then(|| number(cursor))?.filter(|_| !cursor.sees("move")));
    (cursor.take("minute|min") || increment.is_some()).then_some(())?;
    let mut tags = Tags::default();
    tags.push_common(Tag::TimeControl, &format!("{}+{}", minutes * 60.0, increment.unwrap_or(0.0)));
    let speed = tags.speed();
    Some(Meaning::Several(vec![
        Meaning::Speed(vec![speed]),
        Meaning::Widened(format!("any {} game", <&str>::from(speed))),
    ]))
}

pub(super) fn famous_game(cursor: &mut WordCursor) -> Option<Meaning> {
    static NAMES: LazyLock<Vec<(String, &FamousGame)>> = LazyLock::new(|| {
        // "Kasparov's" is "kasparovs", and fits "kasparov".
        let word = |word: &text::Word| text::plain(text::without_possessive(word.typed));
        let pattern = |name: &str| text::words(name).iter().map(word).collect::<Vec<_>>().join(" ") + " game?";
        FamousGame::all().iter().flat_map(|game| game.names.iter().map(move |name| (pattern(name), game))).collect()
    });
    if cursor.take(FAMOUS) {
        return Some(Meaning::Other(Sense::of([Condition::Famous(FamousWanted(None))])));
    }
    let game = cursor.take_one_of(NAMES.iter().map(|(pattern, game)| (pattern, *game)))?;
    // "immortal games" are many.
    (!cursor.follows("games|immortals|swindles|blunders|miniatures|marathons|windmills"))
        .then_some(Meaning::Famous(game))
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    let events = EVENTS.into_iter().map(|(pattern, _)| pattern);
    events.chain(SPEEDS.map(|(pattern, _)| pattern)).chain([FAMOUS, "immortal evergreen opera minute"])
}
