//! Gradient descent by Adam, which fits every model here.

#[derive(Clone, Copy)]
pub struct Schedule {
    pub steps: usize,
    /// The learning rate rises to this over the first `warm_up` steps, and falls evenly to nothing at the last.
    pub rate: f32,
    pub warm_up: usize,
    /// How much of each step's squared gradient goes into the running mean: 1 minus Adam's beta 2.
    pub smoothing: f32,
    pub epsilon: f32,
    /// Decoupled weight decay, as in AdamW.
    pub decay: f32,
}

impl Schedule {
    pub const fn new(steps: usize, rate: f32) -> Schedule {
        Schedule { steps, rate, warm_up: 1, smoothing: 0.01, epsilon: 1e-6, decay: 0.0 }
    }

    fn rate_at(&self, step: usize) -> f32 {
        self.rate * ((step + 1) as f32 / self.warm_up as f32).min(1.0) * (1.0 - step as f32 / self.steps as f32)
    }
}

pub struct Adam {
    pub weights: Vec<f32>,
    means: Vec<f32>,
    mean_squares: Vec<f32>,
    schedule: Schedule,
    steps_taken: usize,
}

impl Adam {
    pub fn new(weights: Vec<f32>, schedule: Schedule) -> Adam {
        let zeros = vec![0.0; weights.len()];
        Adam { weights, means: zeros.clone(), mean_squares: zeros, schedule, steps_taken: 0 }
    }

    pub fn step(&mut self, gradient: &[f32]) {
        let Schedule { smoothing, epsilon, decay, .. } = self.schedule;
        let rate = self.schedule.rate_at(self.steps_taken);
        self.steps_taken += 1;
        let moments = self.means.iter_mut().zip(&mut self.mean_squares);
        for ((weight, gradient), (mean, mean_square)) in self.weights.iter_mut().zip(gradient).zip(moments) {
            // Without this, the means of a weight that is never used sink to subnormal numbers, which are slow.
            let gradient = gradient + 1e-12;
            *mean += 0.1 * (gradient - *mean);
            *mean_square += smoothing * (gradient * gradient - *mean_square);
            *weight -= rate * (*mean / (mean_square.sqrt() + epsilon) + decay * *weight);
        }
    }
}

/// At each step, `add_gradient` is given the weights and adds that of the loss. `penalty` is on half of each weight's square.
pub fn minimise(
    start: Vec<f32>,
    schedule: Schedule,
    penalty: f32,
    mut add_gradient: impl FnMut(&[f32], &mut [f32]),
) -> Vec<f32> {
    let mut adam = Adam::new(start, schedule);
    for _ in 0..schedule.steps {
        let mut gradient: Vec<f32> = adam.weights.iter().map(|weight| penalty * weight).collect();
        add_gradient(&adam.weights, &mut gradient);
        adam.step(&gradient);
    }
    adam.weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_penalty_draws_the_minimum_towards_zero() {
        let fit =
            |penalty| minimise(vec![0.0], Schedule::new(500, 0.1), penalty, |at, gradient| gradient[0] += at[0] - 3.0);
        assert!((fit(0.0)[0] - 3.0).abs() < 0.01 && (fit(2.0)[0] - 1.0).abs() < 0.01);
    }
}
