//! Legal moves and flips: one small file for each instruction set, behind one interface.

// A processor with no vectors has no use for what their kernels share.
#![cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")),
    expect(dead_code)
)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub mod lanes;
mod last_move;
#[cfg(target_arch = "x86_64")]
mod octet;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod pair;
mod portable;
mod rays;
#[cfg(test)]
mod tests;

#[cfg(target_arch = "x86_64")]
pub use self::octet::Octet;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
use self::pair as baseline;
#[cfg(not(any(target_arch = "aarch64", target_feature = "simd128")))]
use self::portable as baseline;
use super::bits::Bits;
use crate::isa::Isa;

/// The squares of a 64-bit board that a run along a row or a diagonal can hold without wrapping.
const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;
/// The bit distance between neighbours there along a row, a column and each diagonal.
const STEPS: [u32; 4] = [1, 8, 9, 7];

/// Move generation on the largest board that a word holds.
pub trait Kernel: Bits {
    /// The width of that board.
    const STRIDE: u32;

    /// The squares from which `own` would enclose something, whether they are empty or not.
    fn enclosing(isa: impl Isa, own: Self, enemy: Self) -> Self;

    /// The discs that a move on the empty `square` flips.
    fn flips(isa: impl Isa, own: Self, enemy: Self, square: u32) -> Self;

    /// How many discs the mover and the opponent would flip on `square`, the only empty one of a
    /// board this wide.
    fn count_last_flips(width: u32, own: Self, enemy: Self, square: u32) -> (u32, u32);

    /// The `discs` that no sequence of moves can flip, erring on the side of fewer. `exposed`
    /// holds the squares with a neighbour on both sides along a row, a column and each diagonal.
    fn stable(isa: impl Isa, discs: Self, empties: Self, exposed: [Self; 4]) -> Self;
}

impl Kernel for u64 {
    const STRIDE: u32 = 8;

    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    fn enclosing(isa: impl Isa, own: u64, enemy: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = isa.avx512() {
            return avx512::enclosing(proof, own, enemy);
        } else if let Some(proof) = isa.avx2() {
            return avx2::enclosing(proof, own, enemy);
        }
        baseline::enclosing(own, enemy)
    }

    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    fn flips(isa: impl Isa, own: u64, enemy: u64, square: u32) -> u64 {
        let rays = &rays::NARROW[square as usize % 64];
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = isa.avx512() {
            return avx512::flips(proof, own, enemy, rays);
        } else if let Some(proof) = isa.avx2() {
            return avx2::flips(proof, own, enemy, rays);
        }
        portable::flips(own, enemy, rays)
    }

    #[inline(always)]
    fn count_last_flips(width: u32, own: u64, _: u64, square: u32) -> (u32, u32) {
        last_move::count_flips(width, own, square)
    }

    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    fn stable(isa: impl Isa, discs: u64, empties: u64, exposed: [u64; 4]) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = isa.avx2() {
            return avx2::stable(proof, discs, empties, exposed);
        }
        portable::stable(discs, empties, exposed, &rays::NARROW)
    }
}

impl Kernel for u128 {
    const STRIDE: u32 = 10;

    #[inline(always)]
    fn enclosing(_: impl Isa, own: u128, enemy: u128) -> u128 {
        portable::enclosing(own, enemy)
    }

    #[inline(always)]
    fn flips(_: impl Isa, own: u128, enemy: u128, square: u32) -> u128 {
        portable::flips(own, enemy, &rays::WIDE[square as usize])
    }

    #[inline(always)]
    fn count_last_flips(_: u32, own: u128, enemy: u128, square: u32) -> (u32, u32) {
        let rays = &rays::WIDE[square as usize];
        (portable::flips(own, enemy, rays).count(), portable::flips(enemy, own, rays).count())
    }

    #[inline(always)]
    fn stable(_: impl Isa, discs: u128, empties: u128, exposed: [u128; 4]) -> u128 {
        portable::stable(discs, empties, exposed, &rays::WIDE)
    }
}
