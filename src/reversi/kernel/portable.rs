//! Branch-free kernels in plain integer arithmetic, for any processor and board.

use super::Kernel;
use super::rays::Rays;
use crate::reversi::bits::block;

#[inline(always)]
pub fn enclosing<B: Kernel>(own: B, enemy: B) -> B {
    // Leaving out the side columns stops runs from wrapping around the board.
    let inner = enemy & B::narrow(const { block(B::STRIDE, B::STRIDE - 2, B::STRIDE) << 1 });
    past_runs(own, inner, 1)
        | past_runs(own, enemy, B::STRIDE)
        | past_runs(own, inner, B::STRIDE - 1)
        | past_runs(own, inner, B::STRIDE + 1)
}

/// The squares just past each run of `enemy` that touches `own`, both ways along one line.
#[inline(always)]
pub fn past_runs<B: Kernel>(own: B, enemy: B, step: u32) -> B {
    let (mut rising, mut falling) = (enemy & own << step, enemy & own >> step);
    rising |= enemy & rising << step;
    falling |= enemy & falling >> step;
    let pairs = enemy & enemy << step;
    for _ in 0..(B::STRIDE - 4) / 2 {
        rising |= pairs & rising << (2 * step);
        falling |= pairs >> step & falling >> (2 * step);
    }
    rising << step | falling >> step
}

#[inline(always)]
pub fn flips<B: Kernel>(own: B, enemy: B, rays: &Rays<B>) -> B {
    let mut flips = B::NONE;
    for line in 0..4 {
        let ray = rays.rising[line];
        let stops = ray & !enemy;
        let through_stop = (stops ^ stops.minus_one()) & ray;
        flips |= if (through_stop & own).any() { through_stop } else { B::NONE };

        let ray = rays.falling[line];
        let through_stop = !B::NONE << (ray & !enemy).last() & ray;
        flips |= if (through_stop & own).any() { through_stop } else { B::NONE };
    }
    flips & enemy
}

#[inline(always)]
pub fn stable<B: Kernel>(discs: B, empties: B, exposed: [B; 4], rays: &[Rays<B>]) -> B {
    let mut open = [B::NONE; 4];
    for square in empties.squares() {
        let Rays { rising, falling } = rays[square as usize];
        for line in 0..4 {
            open[line] |= rising[line] | falling[line];
        }
    }
    let mut stable = B::NONE;
    loop {
        let mut at_risk = B::NONE;
        for (line, step) in [1, B::STRIDE, B::STRIDE + 1, B::STRIDE - 1].into_iter().enumerate() {
            at_risk |= open[line] & exposed[line] & !(stable << step | stable >> step);
        }
        if discs & !at_risk == stable {
            return stable;
        }
        stable = discs & !at_risk;
    }
}
