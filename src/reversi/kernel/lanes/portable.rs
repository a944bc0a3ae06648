//! Four lanes in plain integer arithmetic, for any processor.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::{LEAST_LANES as LANES, Lanes, words};
use crate::isa::Portable;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::last_move::FIRST_COLUMN;

#[derive(Clone, Copy)]
pub struct PortableLanes<B>([B; LANES]);

impl<B: Kernel> PortableLanes<B> {
    pub const NONE: Self = Self([B::NONE; LANES]);

    #[inline(always)]
    fn each(lane: impl Fn(usize) -> B) -> Self {
        Self([lane(0), lane(1), lane(2), lane(3)])
    }

    #[inline(always)]
    fn mask(is_chosen: impl Fn(usize) -> bool) -> Self {
        Self::each(|lane| if is_chosen(lane) { !B::NONE } else { B::NONE })
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $operation:path,)*) => {$(
        impl<B: Kernel> $trait for PortableLanes<B> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::each(|lane| B::narrow($operation(self.0[lane].into(), other.0[lane].into())))
            }
        }
    )*};
}
operators! {
    BitAnd bitand u128::bitand,
    BitOr bitor u128::bitor,
    BitXor bitxor u128::bitxor,
    Add add u128::wrapping_add,
    Sub sub u128::wrapping_sub,
}

impl<B: Kernel> Lanes<B> for PortableLanes<B> {
    const COUNT: usize = LANES;

    #[inline(always)]
    fn load(self, lanes: &[B]) -> Self {
        Self(lanes[..LANES].as_chunks().0[0])
    }

    #[inline(always)]
    fn store(self, lanes: &mut [B]) {
        lanes[..LANES].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn with(self, set: B) -> Self {
        Self([set; LANES])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::each(|lane| self.0[lane] & !other.0[lane])
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Self::each(|lane| self.0[lane] << bits)
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Self::each(|lane| self.0[lane] >> bits)
    }

    #[inline(always)]
    fn count(self) -> Self {
        Self::each(|lane| B::narrow(self.0[lane].count().into()))
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        Self::each(|lane| B::narrow((self.0[lane].into() as u32 * u32::from(factor)).into()))
    }

    #[inline(always)]
    fn is_none(self) -> Self {
        Self::mask(|lane| !self.0[lane].any())
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        Self::mask(|lane| self.0[lane] > other.0[lane])
    }

    #[inline(always)]
    fn any(self) -> bool {
        (self.0[0] | self.0[1] | self.0[2] | self.0[3]).any()
    }

    #[inline(always)]
    fn chosen(self) -> u32 {
        (0..LANES).fold(0, |chosen, lane| chosen | self.0[lane].into() as u32 & 1 << lane)
    }

    #[inline(always)]
    fn select(self, these: Self, others: Self) -> Self {
        these & self | others.without(self)
    }

    #[inline(always)]
    fn compress(self, chosen: u32, lanes: &mut [B]) {
        let (lanes, mut count) = (&mut lanes[..LANES], 0);
        for lane in 0..LANES {
            lanes[count % LANES] = self.0[lane];
            count += (chosen >> lane & 1) as usize;
        }
    }

    #[inline(always)]
    fn flips(self, own: Self, enemy: Self) -> Self {
        Self::each(
            #[inline(always)]
            |lane| flips(self.0[lane], own.0[lane], enemy.0[lane]),
        )
    }

    // The kernels are out of line, since four copies at each call would crowd the cache.
    #[inline(never)]
    fn moves(mut self, enemy: Self, empties: Self) -> Self {
        for (own, enemy) in self.0.iter_mut().zip(enemy.0) {
            *own = B::enclosing(Portable, *own, enemy);
        }
        self & empties
    }

    #[inline(never)]
    fn stable(self, empties: Self, exposed: [B; 4]) -> Self {
        // The sum carries into the top bit of each row that has an empty square below that bit.
        let low = self.word(0x7f * FIRST_COLUMN);
        let tops = (((empties & low) + low) | empties).without(low);
        words::stable(self, empties, tops | (tops - tops.down(7)), exposed)
    }
}

#[inline(never)]
fn flips<B: Kernel>(placed: B, own: B, enemy: B) -> B {
    if placed.any() { B::flips(Portable, own, enemy, placed.first()) } else { B::NONE }
}
