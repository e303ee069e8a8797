//! Makes `data/moments.weights` from the marks that annotators gave to moves.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Result;
use pgnlike_chess::{
    features::Features,
    game::{Game, GameId, Ply},
    ideas::Ideas,
    moments::inputs::{Input, candidates},
    weight_table,
};
use strum::{EnumCount, VariantArray};

use super::{
    games::for_each_game,
    labels::famous_column,
    softmax::{self, Alternative, SoftmaxChoice},
};

const FOLDS: usize = 5;

#[derive(clap::Args)]
pub struct FitMoments {
    /// Annotated games, and master games that hold those of --famous
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
    #[arg(long, default_value = "crates/lab/famous-games.tsv")]
    famous: PathBuf,
    #[arg(long, default_value = "crates/chess/data/moments.weights")]
    out: PathBuf,
    #[arg(long, default_value_t = 1.0)]
    decay: f32,
    /// What a game with only good moves counts for, beside one with a brilliant move
    #[arg(long, default_value_t = 0.3)]
    good: f32,
}

/// A game's candidates, and the plies of its marks.
struct Marked {
    plies: Vec<usize>,
    brilliant: Vec<usize>,
    choices: Vec<SoftmaxChoice>,
}

/// The plies that have a glyph: 1 is "!" and 3 is "!!".
fn plies_with(game: &Game, glyph: &str) -> Vec<usize> {
    let has_it = |text: &str| text.split_whitespace().take_while(|word| word.starts_with('$')).any(|own| own == glyph);
    game.extras().annotations.iter().filter(|(_, text)| has_it(text)).map(|(ply, _)| ply.index()).collect()
}

fn choice(moves: &[(usize, [f32; Input::COUNT])], is_right: impl Fn(usize) -> bool, importance: f32) -> SoftmaxChoice {
    let alternative = |(ply, inputs): &(usize, [f32; Input::COUNT])| Alternative {
        inputs: inputs.iter().copied().enumerate().filter(|&(_, value)| value != 0.0).collect(),
        is_right: is_right(*ply),
    };
    SoftmaxChoice { alternatives: moves.iter().map(alternative).collect(), importance }
}

impl Marked {
    /// A brilliant move beats the game's other moves. Where there is none, no move is better than none at all, which
    /// gives the weights their scale, and a good move beats the rest.
    fn of(game: &Game, importance_of_good: f32) -> Option<Marked> {
        let brilliant = plies_with(game, "$3");
        let good = plies_with(game, "$1");
        if brilliant.is_empty() && good.is_empty() {
            return None;
        }
        let features = Features::of(game);
        let ideas = Ideas::of(&features);
        let moves: Vec<_> = candidates(&features, &ideas).collect();
        let mut of_brilliant =
            choice(&moves, |ply| brilliant.contains(&ply), if brilliant.is_empty() { importance_of_good } else { 1.0 });
        of_brilliant.alternatives.push(Alternative { inputs: Vec::new(), is_right: brilliant.is_empty() });
        let mut choices = vec![of_brilliant];
        choices.extend(brilliant.is_empty().then(|| choice(&moves, |ply| good.contains(&ply), importance_of_good)));
        Some(Marked { plies: moves.iter().map(|&(ply, _)| ply).collect(), brilliant, choices })
    }

    /// A famous game's key moves beat its other moves, and if they are all quiet, no move is better than none at all.
    fn of_famous(game: &Game, key_moves: &str) -> Marked {
        let features = Features::of(game);
        let is_key = |ply: usize| key_moves.split(' ').any(|key| key == features.replay.numbered_san(Ply::at(ply)));
        let mut choice = choice(&candidates(&features, &Ideas::of(&features)).collect::<Vec<_>>(), is_key, 1.0);
        let is_quiet = choice.alternatives.iter().all(|it| !it.is_right);
        choice.alternatives.push(Alternative { inputs: Vec::new(), is_right: is_quiet });
        Marked { plies: Vec::new(), brilliant: Vec::new(), choices: vec![choice] }
    }

    /// Whether the likeliest move is a brilliant one, or its side's move before or after that.
    fn is_found(&self, weights: &[f32]) -> bool {
        let scores = self.choices[0].alternatives.iter().map(|it| softmax::score(&it.inputs, weights));
        let best = self.plies.iter().zip(scores).max_by(|a, b| a.1.total_cmp(&b.1));
        best.is_some_and(|(ply, _)| self.brilliant.iter().any(|mark| [0, 2].contains(&ply.abs_diff(*mark))))
    }
}

pub fn fit_moments(job: &FitMoments) -> Result<()> {
    // By their moves, so that no game is in two folds.
    let mut games = BTreeMap::new();
    let mut famous = famous_column(&job.famous, "key_moves")?;
    let mut of_famous = Vec::new();
    for_each_game(&job.pgn, |game| {
        let id = game.line.id();
        let key_moves = famous.remove(&GameId::from(id).to_string());
        of_famous.extend(key_moves.map(|key_moves| (id, Marked::of_famous(&game, &key_moves))));
        let marked = Marked::of(&game, job.good).filter(|it| !it.brilliant.is_empty() || !games.contains_key(&id));
        games.extend(marked.map(|marked| (id, marked)));
    })?;
    for (id, marked) in of_famous {
        games.entry(id).or_insert(marked);
    }
    let games: Vec<Marked> = games.into_values().collect();
    let fit = |held_out: Option<usize>| {
        let fitted = games.iter().enumerate().filter(|(place, _)| Some(place % FOLDS) != held_out);
        softmax::fit(&fitted.flat_map(|(_, game)| &game.choices).collect::<Vec<_>>(), Input::COUNT, job.decay)
    };
    let mut found = 0;
    for fold in 0..FOLDS {
        let weights = fit(Some(fold));
        found += games.iter().skip(fold).step_by(FOLDS).filter(|game| game.is_found(&weights)).count();
    }
    let brilliant = games.iter().filter(|game| !game.brilliant.is_empty()).count();
    println!("{} marked games, {brilliant} with a brilliant move", games.len());
    println!("held out, it is the likeliest move in {:.3}", found as f32 / brilliant as f32);

    let mut table = String::new();
    for (input, weight) in Input::VARIANTS.iter().zip(fit(None)) {
        table += &weight_table::line(<&str>::from(input), [format!("{weight:.3}")]);
    }
    crate::save(&job.out, &table)
}
