//! A key moment in one sentence, and its title.

use shakmaty::Role;

use super::{KeyMoment, Passage, Purpose, Subject, risk::Risk};
use crate::{
    features::{Features, Replay, Sacrifice, role_name, sacrifice::Kind},
    game::Ply,
    ideas::{Group, Idea, Ideas, Motif, Motifs, tactics::tactic_at},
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
pub fn definite(name: &str) -> String {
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

    fn risk(self, replay: &Replay) -> Option<Risk> {
        Risk::of_the_move(replay, self.key).or(Risk::ignored(replay, self.key))
    }

    /// "gives the queen", "offers the rook"
    fn gift(self, features: &Features, ideas: &Ideas) -> Option<String> {
        if let Some(sacrifice) = features.sacrifice_at(self.key) {
            let verb = if sacrifice.taken.is_some() { "gives" } else { "offers" };
            let article = if sacrifice.kind == Kind::Pawn { "a" } else { "the" };
            return Some(format!("{verb} {article} {}", sacrifice.given()));
        }
        if let Some(offer) = ideas.offer_at(self.key).filter(|offer| offer.is_unsound_sacrifice(&features.replay)) {
            let given = if offer.kind == Kind::Piece { role_name(offer.role) } else { offer.kind.name() };
            return Some(format!("gives the {given}"));
        }
        self.risk(&features.replay).map(|Risk { role, square, .. }| match role {
            _ if square != features.replay.steps[self.key].to => {
                format!("leaves the {} on {square} attacked", role_name(role))
            }
            Role::Pawn => "offers a pawn".into(),
            _ => format!("offers the {}", role_name(role)),
        })
    }

    /// What the key move does and what comes of it: "30.Ba3 gives the bishop, deflects the queen…, and wins".
    pub fn sentence(self, features: &Features, ideas: &Ideas, preferred: Motifs) -> String {
        use Motif::*;
        let replay = &features.replay;
        let numbered = replay.numbered_san(Ply::at(self.key));
        let tactic = self.main_tactic(ideas, preferred);
        let mut deeds: Vec<String> = self.gift(features, ideas).into_iter().collect();
        if let Some(idea) = tactic.filter(|idea| idea.ply.index() > self.key && idea.motif != Checkmate) {
            deeds.push(format!("leads to {}", indefinite(idea.motif.words())));
        } else if let Some(idea) = tactic.filter(|idea| idea.ply.index() == self.key) {
            // Moves that were never played show the outcome themselves.
            let has_a_sequel = tactic_at(&ideas.combinations, idea.motif, self.key)
                .is_some_and(|(line, tactic)| tactic.last_ply > line.last_played || tactic.motif.is_mate_pattern());
            if has_a_sequel || matches!(idea.motif, DoubleBishopSacrifice | Checkmate | StalemateTrick | Desperado) {
                return ideas.numbered_sentence(idea, features);
            }
            if matches!(idea.motif, GreekGift | Demolition | PromotionCombination) {
                deeds.clear();
            }
            let told = ideas.sentence(idea, features);
            deeds.extend(told.strip_prefix(&format!("{} ", replay.san(self.key))).map(String::from));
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

    /// "the deflection", "the rook offer"
    fn name(self, features: &Features, ideas: &Ideas) -> String {
        let sacrifice = features.sacrifice_at(self.key).map(Sacrifice::title);
        let tactic = self.main_tactic(ideas, Motifs::default());
        let at_key = tactic.filter(|idea| idea.ply.index() == self.key && rank(idea.motif) > 1);
        let named = |idea: &Idea| idea.motif.words().to_owned();
        let offer = || self.risk(&features.replay).map(|risk| format!("{} offer", role_name(risk.role)));
        definite(&at_key.map(named).or(sacrifice).or(tactic.map(named)).or_else(offer).unwrap_or("combination".into()))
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

    /// "30.Ba3, the deflection", "the pawn roller"
    pub fn title(&self, features: &Features, ideas: &Ideas) -> String {
        let name = self.subject_in_words(features, ideas);
        match self.subject {
            Subject::Combination => format!("{}, {name}", features.replay.numbered_san(self.ply())),
            Subject::Plan(_) | Subject::Ending(_) => name,
        }
    }

    pub fn subject_in_words(&self, features: &Features, ideas: &Ideas) -> String {
        match self.subject {
            Subject::Combination => self.passage.name(features, ideas),
            Subject::Plan(idea) => definite(idea.motif.words()),
            Subject::Ending(ending) => format!("the {}", ending.kind.words()),
        }
    }
}
