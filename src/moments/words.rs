//! A key moment in one sentence, and its title.

use shakmaty::Role;

use super::{KeyMoment, Passage, Purpose, Subject};
use crate::{
    features::{Features, exchange, role_name, sacrifice::Kind},
    game::Ply,
    ideas::{Group, Idea, Ideas, Motif, Motifs},
};

/// How much a motif tells of a combination. A name for the whole comes before that of a device.
fn rank(motif: Motif) -> u8 {
    use Motif::*;
    match motif {
        DoubleBishopSacrifice => 6,
        GreekGift | Windmill | KingMarch | StalemateTrick => 5,
        Deflection | Decoy | Interference | Clearance | PromotionCombination | Stalemate => 4,
        Overloading => 3,
        Checkmate | KnightFork => 0,
        Demolition | SelfBlock | XRay | Pin | Battery => 1,
        _ => 2,
    }
}

/// "a deflection", "an X-ray"
fn indefinite(name: &str) -> String {
    let article = if name.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'X']) { "an" } else { "a" };
    if takes_an_article(name) { format!("{article} {name}") } else { name.into() }
}

/// "the deflection"
pub(crate) fn definite(name: &str) -> String {
    if takes_an_article(name) { format!("the {name}") } else { name.into() }
}

/// "Boden's mate" and "removing the defender" do not.
fn takes_an_article(name: &str) -> bool {
    let first_word = name.split(' ').next().unwrap_or(name);
    !["Anastasia's", "Boden's", "Philidor's", "removing", "trading", "overloading", "castling"].contains(&first_word)
}

impl Passage {
    /// The tactic of its side that tells most, at the key move or else later. Those that are `preferred` come first.
    fn main_tactic(self, ideas: &Ideas, preferred: Motifs) -> Option<&Idea> {
        let is_own = |idea: &&Idea| idea.side == self.side && idea.motif.group() == Group::Tactic;
        let within = ideas.list.iter().filter(is_own).filter(|idea| self.span.contains(idea.ply.index()));
        within.rev().max_by_key(|idea| {
            (idea.ply.index() == self.key, preferred.contains(idea.motif), rank(idea.motif), idea.clarity)
        })
    }

    /// "gives the queen", "offers the rook"
    fn gift(self, features: &Features) -> Option<String> {
        let replay = &features.replay;
        if let Some(sacrifice) = features.sacrifices.iter().find(|sacrifice| sacrifice.ply.index() == self.key) {
            let verb = if sacrifice.taken.is_some() { "gives" } else { "offers" };
            let article = if sacrifice.kind == Kind::Pawn { "a" } else { "the" };
            return Some(format!("{verb} {article} {}", sacrifice.given()));
        }
        let step = &replay.steps[self.key];
        let is_en_prise = exchange::gain(replay.board(self.key), step.to, !self.side) > step.captured();
        let article = if step.role == Role::Pawn { "a" } else { "the" };
        is_en_prise.then(|| format!("offers {article} {}", role_name(step.role)))
    }

    /// What the key move does and what comes of it: "30.Ba3 gives the bishop, deflects the queen…, and wins".
    pub fn sentence(self, features: &Features, ideas: &Ideas, preferred: Motifs) -> String {
        let replay = &features.replay;
        let san = replay.san(self.key);
        let numbered = replay.numbered_san(Ply::at(self.key));
        let tactic = self.main_tactic(ideas, preferred);
        let mut deeds: Vec<String> = self.gift(features).into_iter().collect();
        if let Some(idea) = tactic.filter(|idea| idea.motif != Motif::Checkmate || idea.ply.index() == self.key) {
            let told = ideas.sentence(idea, features);
            match told.strip_prefix(&format!("{san} ")).filter(|_| idea.ply.index() == self.key) {
                // These tell the whole story themselves.
                Some(deed)
                    if deed.contains(['(', ':', ',']) || deed.starts_with("and ") || deed.starts_with("mates") =>
                {
                    return format!("{numbered} {deed}");
                }
                Some(deed) if deed.starts_with("gives") => deeds = vec![deed.to_owned()],
                Some(deed) => deeds.push(deed.to_owned()),
                None if idea.ply.index() < self.key => {}
                None => deeds.push(format!("leads to {}", indefinite(idea.motif.words()))),
            }
        }
        let is_perpetual = tactic.is_some_and(|idea| idea.motif == Motif::PerpetualCheck);
        let outcome = match Purpose::of(replay, ideas, self) {
            Purpose::Mate if replay.mate.is_some() => Some("ends in mate"),
            Purpose::Mate => Some("plays for mate"),
            Purpose::Attack => Some("decides the game"),
            Purpose::Promotion => Some("gets a pawn through"),
            Purpose::Material => Some("wins material"),
            Purpose::Draw if !is_perpetual => Some("holds the draw"),
            Purpose::Failure | Purpose::Compensation if deeds.is_empty() => None,
            Purpose::Compensation if replay.winner() == Some(self.side) => Some("goes on to win"),
            Purpose::Compensation => Some("plays on with less material"),
            Purpose::Failure => Some("does not succeed"),
            Purpose::Draw | Purpose::Position => None,
        };
        deeds.extend(outcome.map(String::from));
        match &deeds[..] {
            [] => format!("the play from {numbered} to {}", replay.numbered_san(Ply::at(self.span.last))),
            [only] => format!("{numbered} {only}"),
            [most @ .., last] => format!("{numbered} {}, and {last}", most.join(", ")),
        }
    }

    /// "30.Ba3, the deflection"
    pub fn title(self, features: &Features, ideas: &Ideas) -> String {
        let numbered = features.replay.numbered_san(Ply::at(self.key));
        let sacrifice = features.sacrifices.iter().find(|sacrifice| sacrifice.ply.index() == self.key);
        let tactic = self.main_tactic(ideas, Motifs::default());
        let at_key = tactic.filter(|idea| idea.ply.index() == self.key && rank(idea.motif) > 1);
        let named = |idea: &Idea| idea.motif.words().to_owned();
        match at_key.map(named).or(sacrifice.map(|sacrifice| sacrifice.title())).or(tactic.map(named)) {
            Some(name) => format!("{numbered}, {}", definite(&name)),
            None => match self.gift(features).as_deref().and_then(|gift| gift.rsplit(' ').next()) {
                Some(piece) => format!("{numbered}, the {piece} offer"),
                None => numbered,
            },
        }
    }
}

impl KeyMoment {
    pub fn sentence(&self, features: &Features, ideas: &Ideas) -> String {
        let replay = &features.replay;
        match self.subject {
            Subject::Combination => self.passage.sentence(features, ideas, Motifs::default()),
            Subject::Plan(idea) => ideas.numbered_sentence(&idea, features),
            Subject::Ending(ending) => {
                let side = self.passage.side.fold_wb("White", "Black");
                format!("{side} wins the {} from move {}", ending.kind.words(), replay.move_number(self.passage.key))
            }
        }
    }

    pub fn title(&self, features: &Features, ideas: &Ideas) -> String {
        match self.subject {
            Subject::Combination => self.passage.title(features, ideas),
            Subject::Plan(idea) => definite(idea.motif.words()),
            Subject::Ending(ending) => format!("the {}", ending.kind.words()),
        }
    }
}
