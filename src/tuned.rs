//! Tuned numbers. They are constants, unless the `train` feature makes each an option.

#[cfg(feature = "train")]
use std::ops::RangeInclusive;
#[cfg(feature = "train")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A number that [`tuned!`] declares, or one that a game leaves [`fixed`](Self::fixed).
#[derive(Clone, Copy, Debug)]
pub struct Tuned {
    pub default: i32,
    #[cfg(feature = "train")]
    pub option: Option<fn() -> &'static AtomicI32>,
}

impl Tuned {
    pub const fn fixed(value: i32) -> Self {
        Self {
            default: value,
            #[cfg(feature = "train")]
            option: None,
        }
    }

    #[inline(always)]
    pub fn get(self) -> i32 {
        #[cfg(feature = "train")]
        if let Some(option) = self.option {
            return option().load(Relaxed);
        }
        self.default
    }

    /// The value of one that is never negative.
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.get().cast_unsigned()
    }
}

/// A tuned number as an option. It has one value for the whole process.
#[cfg(feature = "train")]
pub struct Tunable {
    /// As the source has it.
    pub constant: &'static str,
    pub number: Tuned,
    /// The search is sound anywhere in it. The tuner steps by a twelfth of it.
    pub range: RangeInclusive<i32>,
}

#[cfg(feature = "train")]
impl Tunable {
    pub fn set(&self, value: i32) {
        if let Some(option) = self.number.option {
            option().store(value.clamp(*self.range.start(), *self.range.end()), Relaxed);
        }
    }
}

/// Declares constants, each as `NAME = value, least..=most;`, and lists them in `TUNABLES`.
macro_rules! tuned {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $range:expr;)*) => {
        $(
            $(#[$doc])*
            pub const $name: $crate::tuned::Tuned = $crate::tuned::Tuned {
                default: $value,
                #[cfg(feature = "train")]
                option: Some(|| {
                    use std::sync::atomic::AtomicI32;
                    static OPTION: AtomicI32 = AtomicI32::new($value);
                    &OPTION
                }),
            };
        )*

        #[cfg(feature = "train")]
        pub const TUNABLES: &[$crate::tuned::Tunable] = &[$(
            $crate::tuned::Tunable { constant: stringify!($name), number: $name, range: $range },
        )*];
    };
}
pub(crate) use tuned;
