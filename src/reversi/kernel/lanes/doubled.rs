//! Twice the lanes of a narrow vector, in two of them.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::Lanes;
use crate::reversi::kernel::Kernel;

#[derive(Clone, Copy)]
pub struct Doubled<L>(pub L, pub L);

/// Methods that work on each half alone. The arguments after the semicolon are the same for both.
macro_rules! by_halves {
    ($(fn $name:ident($($lanes:ident),* $(; $other:ident: $type:ty)?);)*) => {$(
        #[inline(always)]
        fn $name(self, $($lanes: Self,)* $($other: $type)?) -> Self {
            Self(self.0.$name($($lanes.0,)* $($other)?), self.1.$name($($lanes.1,)* $($other)?))
        }
    )*};
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl<L: $trait<Output = L>> $trait for Doubled<L> {
            type Output = Self;

            by_halves!(fn $method(other););
        }
    )*};
}
operators!(BitAnd bitand, BitOr bitor, BitXor bitxor, Add add, Sub sub);

impl<B: Kernel, L: Lanes<B>> Lanes<B> for Doubled<L> {
    const COUNT: usize = 2 * L::COUNT;

    by_halves! {
        fn with(; set: B);
        fn without(other);
        fn up(; bits: u32);
        fn down(; bits: u32);
        fn count();
        fn times(; factor: u16);
        fn is_none();
        fn exceeds(other);
        fn select(these, others);
        fn flips(own, enemy);
        fn moves(enemy, empties);
        fn stable(empties; exposed: [B; 4]);
    }

    #[inline(always)]
    fn load(self, lanes: &[B]) -> Self {
        let lanes = &lanes[..Self::COUNT];
        Self(self.0.load(lanes), self.1.load(&lanes[L::COUNT..]))
    }

    #[inline(always)]
    fn store(self, lanes: &mut [B]) {
        let lanes = &mut lanes[..Self::COUNT];
        self.0.store(lanes);
        self.1.store(&mut lanes[L::COUNT..]);
    }

    #[inline(always)]
    fn any(self) -> bool {
        (self.0 | self.1).any()
    }

    #[inline(always)]
    fn chosen(self) -> u32 {
        self.0.chosen() | self.1.chosen() << L::COUNT
    }

    #[inline(always)]
    fn compress(self, chosen: u32, lanes: &mut [B]) {
        let (lanes, first) = (&mut lanes[..Self::COUNT], chosen % (1 << L::COUNT));
        self.0.compress(first, lanes);
        self.1.compress(chosen >> L::COUNT, &mut lanes[first.count_ones() as usize..]);
    }
}
