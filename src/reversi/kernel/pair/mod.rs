//! Kernels for 128-bit vectors, on boards that fit in 64 bits. A pair holds two boards, or one board
//! and its mirror image from top to bottom, in which the falling lines rise.

/// Declares functions that make a `Vector` from those before the semicolon, and other arguments.
macro_rules! operations {
    ($(fn $name:ident($($vector:ident),* $(; $other:ident: $type:ty)?) = $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        pub fn $name($($vector: Vector,)* $($other: $type)?) -> Vector {
            // SAFETY: this file is compiled only where every processor has its instructions.
            unsafe { $body }
        }
    )*};
}

#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
#[cfg_attr(target_family = "wasm", path = "simd128.rs")]
mod vector;

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use bytemuck::cast;

use super::lanes::Lanes;
use super::lanes::words::{self, falling_runs, rising_runs};
use super::{INNER_COLUMNS, Kernel, STEPS, portable};

#[derive(Clone, Copy)]
pub struct Pair(vector::Vector);

impl Pair {
    #[inline(always)]
    pub fn none() -> Self {
        Self(cast([0_u64; 2]))
    }
}

/// As [`Kernel::enclosing`]. The mirror does not help along a row, which the scalar units take.
#[inline(always)]
pub fn enclosing(own: u64, enemy: u64) -> u64 {
    let along_rows = portable::past_runs(own, enemy & INNER_COLUMNS, 1);
    let (own, enemy) = (Pair(vector::with_mirror(own)), Pair(vector::with_mirror(enemy)));
    let inner = enemy & Pair(cast([INNER_COLUMNS; 2]));
    let ends = |enemy, step| vector::up(rising_runs::<u64, _>(own, enemy, step).0, step);
    let diagonals = vector::or(ends(inner, 7), ends(inner, 9));
    along_rows | vector::fold_mirror(vector::or(ends(enemy, 8), diagonals))
}

macro_rules! operators {
    ($($trait:ident $method:ident $operation:ident,)*) => {$(
        impl $trait for Pair {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(vector::$operation(self.0, other.0))
            }
        }
    )*};
}
operators! {
    BitAnd bitand and,
    BitOr bitor or,
    BitXor bitxor xor,
    Add add add,
    Sub sub sub,
}

/// `B` must be 64 bits wide.
impl<B: Kernel> Lanes<B> for Pair {
    const COUNT: usize = 2;

    #[inline(always)]
    fn load(self, lanes: &[B]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&lanes[..2])))
    }

    #[inline(always)]
    fn store(self, lanes: &mut [B]) {
        lanes[..2].copy_from_slice(&cast::<_, [B; 2]>(self.0));
    }

    #[inline(always)]
    fn with(self, set: B) -> Self {
        Self(cast([set.into() as u64; 2]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(vector::without(self.0, other.0))
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Self(vector::up(self.0, bits))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Self(vector::down(self.0, bits))
    }

    #[inline(always)]
    fn count(self) -> Self {
        Self(vector::count(self.0))
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        Self(vector::times(self.0, factor))
    }

    #[inline(always)]
    fn is_none(self) -> Self {
        Self(vector::is_none(self.0))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        Self(vector::exceeds(self.0, other.0))
    }

    #[inline(always)]
    fn any(self) -> bool {
        vector::any(self.0)
    }

    #[inline(always)]
    fn chosen(self) -> u32 {
        vector::chosen(self.0)
    }

    #[inline(always)]
    fn select(self, these: Self, others: Self) -> Self {
        these & self | Self(vector::without(others.0, self.0))
    }

    #[inline(always)]
    fn compress(self, chosen: u32, lanes: &mut [B]) {
        let (lanes, [first, second]): (_, [B; 2]) = (&mut lanes[..2], cast(self.0));
        lanes[0] = first;
        lanes[chosen as usize % 2] = second;
    }

    #[inline(always)]
    fn flips(self, own: Self, enemy: Self) -> Self {
        flips::<B, _>(self, own, enemy)
    }

    #[inline(always)]
    fn moves(self, enemy: Self, empties: Self) -> Self {
        words::moves::<B, _>(self, enemy, empties)
    }

    #[inline(always)]
    fn stable(self, empties: Self, exposed: [B; 4]) -> Self {
        words::stable(self, empties, Self(vector::whole_rows(empties.0)), exposed)
    }
}

/// These vectors shift both lanes alike, so each run is grown from the square that was `placed`.
#[inline(always)]
fn flips<B: Kernel, L: Lanes<B>>(placed: L, own: L, enemy: L) -> L {
    let (inner, mut flips) = (enemy & own.word(INNER_COLUMNS), own.word(0));
    for step in STEPS {
        let enemy = if step == 8 { enemy } else { inner };
        let (rising, falling) =
            (rising_runs(placed, enemy, step), falling_runs(placed, enemy, step));
        flips = flips | rising.without((rising.up(step) & own).is_none());
        flips = flips | falling.without((falling.down(step) & own).is_none());
    }
    flips
}
