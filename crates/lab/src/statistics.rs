//! Figures that several jobs print.

pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let values: Vec<_> = values.into_iter().collect();
    values.iter().sum::<f32>() / values.len() as f32
}

/// The share that are true.
pub fn share(truths: impl IntoIterator<Item = bool>) -> f32 {
    mean(truths.into_iter().map(f32::from))
}

/// A measure of one game.
#[derive(Clone, Copy)]
pub struct Estimated {
    pub estimate: f32,
    pub measured: f32,
}

/// Equal values share their mean rank.
fn centred_ranks(values: &[f32]) -> Vec<f32> {
    let count = |holds: &dyn Fn(f32) -> bool| values.iter().filter(|&&other| holds(other)).count() as f32;
    values.iter().map(|&value| count(&|other| other < value) - count(&|other| other > value)).collect()
}

/// Spearman's correlation and the median relative error, in words.
pub fn agreement(games: &[Estimated]) -> String {
    let ranks = |of: fn(&Estimated) -> f32| centred_ranks(&games.iter().map(of).collect::<Vec<_>>());
    let estimates = ranks(|game| game.estimate);
    let measured = ranks(|game| game.measured);
    let product = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let spearman =
        product(&estimates, &measured) / (product(&estimates, &estimates) * product(&measured, &measured)).sqrt();
    let mut errors: Vec<_> = games.iter().map(|game| (game.estimate / game.measured.max(1e-3) - 1.0).abs()).collect();
    errors.sort_by(f32::total_cmp);
    let median = errors.get(errors.len() / 2).unwrap_or(&f32::NAN);
    format!("{} games, Spearman {spearman:.3}, median error {:.1}%", games.len(), 100.0 * median)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_swap_among_five_gives_a_spearman_of_nine_tenths() {
        let games = [(11.0, 10.0), (30.0, 20.0), (24.0, 30.0), (40.0, 40.0), (65.0, 50.0)];
        let games = games.map(|(estimate, measured)| Estimated { estimate, measured });
        assert_eq!(agreement(&games), "5 games, Spearman 0.900, median error 20.0%");
    }
}
