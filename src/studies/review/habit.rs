//! The one cause that a mistake is put down to.

use std::str::FromStr;

use strum::VariantArray;

use super::clock::is_in_time_trouble;
use crate::{
    features::{EndingKind, Replay, evaluation::Advantage},
    game::Game,
    ideas::Motif,
    mistakes::{Gain, Mistake, Winnings},
};

const LAST_MOVE_OF_THE_OPENING: u32 = 12;

struct HabitTactic {
    motif: Motif,
    /// What a player does who allows it, and who misses it.
    allowed: &'static str,
    missed: &'static str,
}

const fn tactic(motif: Motif, allowed: &'static str, missed: &'static str) -> HabitTactic {
    HabitTactic { motif, allowed, missed }
}

/// A line that has several of these is known by the first.
const TACTICS: [HabitTactic; 11] = [
    tactic(Motif::BackRankMate, "allows a back-rank mate", "misses a back-rank mate"),
    tactic(Motif::Checkmate, "allows a forced mate", "misses a forced mate"),
    tactic(Motif::Fork, "leaves a piece to be forked", "misses a fork"),
    tactic(Motif::DiscoveredAttack, "walks into a discovered attack", "misses a discovered attack"),
    tactic(Motif::Skewer, "walks into a skewer", "misses a skewer"),
    tactic(Motif::TrappedPiece, "lets a piece be trapped", "misses the chance to trap a piece"),
    tactic(Motif::Pin, "loses material to a pin", "misses a pin that wins material"),
    tactic(Motif::RemovingTheDefender, "lets a defender be removed", "misses the removal of a defender"),
    tactic(Motif::Deflection, "allows a deflection", "misses a deflection"),
    tactic(Motif::Zwischenzug, "allows a zwischenzug", "misses a zwischenzug"),
    tactic(Motif::PromotionCombination, "lets a pawn be forced through", "misses a way to force a pawn through"),
];

/// A kind of mistake. It parses from its name in a review.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`Habit::words` says what each is")]
pub enum Habit {
    HangsPiece,
    MissesHangingPiece,
    /// `None` is a tactic that has none of the names.
    Allows(Option<Motif>),
    Misses(Option<Motif>),
    Ending(EndingKind),
    LetsWinSlip,
    DropsPawn,
    Opening,
    Middlegame,
    TimeTrouble,
    LosesOnTime,
}

fn main_motif(gain: Gain) -> Option<Motif> {
    let has = |motif: Motif| match motif {
        Motif::Checkmate => gain.prize == Winnings::Mate,
        Motif::Fork => gain.motifs.contains(motif) || gain.motifs.contains(Motif::KnightFork),
        Motif::DiscoveredAttack => gain.motifs.contains(motif) || gain.motifs.contains(Motif::DoubleCheck),
        _ => gain.motifs.contains(motif),
    };
    TACTICS.iter().map(|tactic| tactic.motif).find(|&motif| has(motif))
}

impl Habit {
    /// The clock comes first, since it explains whatever happened on the board.
    pub(crate) fn of(game: &Game, replay: &Replay, mistake: &Mistake) -> Habit {
        if is_in_time_trouble(game, mistake.ply) { Habit::TimeTrouble } else { Habit::on_the_board(replay, mistake) }
    }

    /// The plainest cause that fits.
    pub(crate) fn on_the_board(replay: &Replay, mistake: &Mistake) -> Habit {
        // Of what was allowed and what was missed, only the greater counts.
        let allowed = mistake.allowed.filter(|gain| mistake.missed.is_none_or(|missed| missed.prize <= gain.prize));
        let missed = mistake.missed.filter(|_| allowed.is_none());
        let is_hanging = |gain: Option<Gain>| gain.is_some_and(|gain| gain.is_hanging_piece);
        let is_more_than_a_pawn = |gain: Option<Gain>| gain.is_some_and(|gain| gain.prize > Winnings::Material(1));
        let before = mistake.ply.index() - 1;
        if is_hanging(allowed) {
            Habit::HangsPiece
        } else if is_hanging(missed) {
            Habit::MissesHangingPiece
        } else if let Some(motif) = allowed.and_then(main_motif) {
            Habit::Allows(Some(motif))
        } else if let Some(motif) = missed.and_then(main_motif) {
            Habit::Misses(Some(motif))
        } else if let Some(kind) = EndingKind::of(replay.board(before), replay.steps[before].material) {
            Habit::Ending(kind)
        } else if is_more_than_a_pawn(missed) {
            Habit::Misses(None)
        } else if Advantage::of(mistake.before) == Advantage::Won {
            Habit::LetsWinSlip
        } else if is_more_than_a_pawn(allowed) {
            Habit::Allows(None)
        } else if allowed.is_some() {
            Habit::DropsPawn
        } else if replay.move_number(mistake.ply.index()) <= LAST_MOVE_OF_THE_OPENING {
            Habit::Opening
        } else {
            Habit::Middlegame
        }
    }

    /// Any ending for one kind of it, or else itself.
    pub(crate) fn general(self) -> Habit {
        if let Habit::Ending(_) = self { Habit::Ending(EndingKind::Any) } else { self }
    }

    pub(crate) fn covers(self, other: Habit) -> bool {
        self == other || self == other.general()
    }

    pub(super) fn all() -> impl Iterator<Item = Habit> {
        use Habit::*;
        let motifs = || TACTICS.iter().map(|tactic| Some(tactic.motif)).chain([None]);
        [HangsPiece, MissesHangingPiece, LetsWinSlip, DropsPawn, Opening, Middlegame, TimeTrouble, LosesOnTime]
            .into_iter()
            .chain(motifs().map(Allows))
            .chain(motifs().map(Misses))
            .chain(EndingKind::VARIANTS.iter().copied().map(Ending))
    }

    /// Stability: scripts read these names, and pass them to `--habit`.
    pub(crate) fn name(self) -> String {
        let tactic = |motif: Option<Motif>| motif.map_or("tactic", <&str>::from);
        match self {
            Habit::HangsPiece => "allowed-hanging-piece".into(),
            Habit::MissesHangingPiece => "missed-hanging-piece".into(),
            Habit::Allows(motif) => format!("allowed-{}", tactic(motif)),
            Habit::Misses(motif) => format!("missed-{}", tactic(motif)),
            Habit::Ending(kind) => format!("{}-ending", <&str>::from(kind)),
            Habit::LetsWinSlip => "win-let-slip".into(),
            Habit::DropsPawn => "dropped-pawn".into(),
            Habit::Opening => "opening".into(),
            Habit::Middlegame => "middlegame".into(),
            Habit::TimeTrouble => "time-trouble".into(),
            Habit::LosesOnTime => "loss-on-time".into(),
        }
    }

    /// The rest of a sentence that begins with the player's name.
    pub(crate) fn words(self) -> String {
        let tactic = |motif: Option<Motif>| TACTICS.iter().find(|tactic| Some(tactic.motif) == motif);
        match self {
            Habit::HangsPiece => "leaves a piece hanging",
            Habit::MissesHangingPiece => "does not take a hanging piece",
            Habit::Allows(motif) => {
                tactic(motif).map_or("allows a forcing line that wins material", |tactic| tactic.allowed)
            }
            Habit::Misses(motif) => {
                tactic(motif).map_or("misses a forcing line that wins material", |tactic| tactic.missed)
            }
            Habit::Ending(EndingKind::Any) => "goes wrong in endings",
            Habit::Ending(kind) if kind.words().ends_with("ending") => {
                return format!("goes wrong in {}s", kind.words());
            }
            Habit::Ending(kind) => return format!("goes wrong in endings of {}", kind.words()),
            Habit::LetsWinSlip => "lets a won position slip",
            Habit::DropsPawn => "drops a pawn, or as much in a trade",
            Habit::Opening => "misplays the opening",
            Habit::Middlegame => "misjudges the middlegame",
            Habit::TimeTrouble => "goes wrong in the last seconds on the clock",
            Habit::LosesOnTime => "loses on time in a position that is not lost",
        }
        .into()
    }
}

/// Reads the habit that exercises are to be set on.
impl FromStr for Habit {
    type Err = String;

    fn from_str(name: &str) -> Result<Habit, String> {
        match Habit::all().find(|habit| habit.name().eq_ignore_ascii_case(name)) {
            Some(Habit::LosesOnTime) => Err("a loss on time has no move to find; `review` shows such games".into()),
            Some(habit) => Ok(habit),
            None => {
                let names: Vec<_> =
                    Habit::all().filter(|&habit| habit != Habit::LosesOnTime).map(Habit::name).collect();
                Err(format!("the habits are {}", names.join(", ")))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_on_time_is_no_habit_to_set_exercises_on() {
        assert!("loss-on-time".parse::<Habit>().unwrap_err().contains("no move to find"));
        assert_eq!("time-trouble".parse(), Ok(Habit::TimeTrouble));
    }
}
