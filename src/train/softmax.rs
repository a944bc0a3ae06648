//! What the models of moves share: a softmax over sums of weights, which learn by Adagrad.

/// The chances of some moves, given their log odds.
pub fn softmax(log_odds: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut odds: Vec<_> = log_odds.collect();
    let most = odds.iter().copied().fold(f32::MIN, f32::max);
    for odds in &mut odds {
        *odds = libm::expf(*odds - most);
    }
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

#[derive(Clone, Copy)]
pub struct Weight {
    pub value: f32,
    /// The sum of its squared errors. It starts at one, which keeps a rare feature's weight small.
    activity: f32,
}

impl Weight {
    pub fn new(value: f32) -> Self {
        Self { value, activity: 1.0 }
    }

    /// One step on the cross-entropy. `error` is how far its move's chance falls short of the target.
    #[inline(always)]
    pub fn learn(&mut self, error: f32, rate: f32) {
        self.note(error);
        self.step(error, rate);
    }

    #[inline(always)]
    pub fn note(&mut self, error: f32) {
        self.activity += error * error;
    }

    #[inline(always)]
    pub fn step(&mut self, error: f32, rate: f32) {
        self.value += rate * error / self.activity.sqrt();
    }

    /// Its byte in a file that stores a weight of one as `unit`.
    pub fn byte(self, unit: f32) -> u8 {
        ((self.value * unit).round() as i8).cast_unsigned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_learn_how_often_each_move_is_chosen() {
        // Their odds would overflow, were the greatest not taken out.
        let mut weights = [Weight::new(100.0); 2];
        for chosen in [0, 0, 0, 1].into_iter().cycle().take(4000) {
            let chances = softmax(weights.iter().map(|it| it.value));
            for (place, weight) in weights.iter_mut().enumerate() {
                weight.learn(f32::from(place == chosen) - chances[place], 0.25);
            }
        }
        let chances = softmax(weights.iter().map(|it| it.value));
        assert!((chances[0] - 0.75).abs() < 0.01, "{chances:?}");
    }
}
