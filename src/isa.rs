//! Instruction sets, chosen once at run time.
//!
//! A value of an [`Isa`] type proves that the processor has that set. Code is compiled for the set
//! only if it is inlined into [`compiled!`], so each recursive function wraps its body in that
//! macro, and everything that the body calls on a hot path is `#[inline(always)]`.

use std::fmt;
use std::str::FromStr;

/// A choice of vector instructions. Every path gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum VectorPath {
    /// Plain Rust, for any processor.
    Portable,
    /// AVX2 with POPCNT, LZCNT, BMI and FMA.
    Avx2,
    /// AVX-512 as in Ice Lake and Zen 4, on top of `Avx2`.
    Avx512,
}

impl VectorPath {
    /// Every path, slowest first.
    pub const ALL: [Self; 3] = [Self::Portable, Self::Avx2, Self::Avx512];

    /// The paths that this processor can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|path| path.is_available())
    }

    /// The fastest path that this processor can run.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    /// Whether this processor can run the path.
    pub fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Avx2::detect().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Avx512::detect().is_some(),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => false,
        }
    }

    /// Whether this path has all the instructions of `other`.
    #[cfg(target_arch = "x86_64")]
    pub(crate) const fn includes(self, other: Self) -> bool {
        self as u8 >= other as u8
    }

    /// The proof for this path, or for the best one below it that the processor can run.
    #[cfg_attr(not(target_arch = "x86_64"), expect(clippy::unused_self))]
    pub(crate) fn proof(self) -> AnyIsa {
        #[cfg(target_arch = "x86_64")]
        if let Some(isa) = Avx512::detect().filter(|_| self == Self::Avx512) {
            return AnyIsa::Avx512(isa);
        } else if let Some(isa) = Avx2::detect().filter(|_| self >= Self::Avx2) {
            return AnyIsa::Avx2(isa);
        }
        AnyIsa::Portable
    }
}

/// Whether AVX-512 runs at twice the rate of AVX2, as from Zen 5. No flag says so, but
/// VP2INTERSECT came with it. Intel's Tiger Lake has that too, and lacks AMD's own SSE4a.
#[expect(clippy::doc_markdown, reason = "SSE4a is a name, not code")]
pub fn has_full_width_units() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512vp2intersect") && is_x86_feature_detected!("sse4a");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// The proof of one instruction set.
pub enum AnyIsa {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl fmt::Display for VectorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}

/// Why a vector path was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VectorPathError {
    /// No path has this name.
    #[error("unknown vector path {0:?}: use auto, portable, avx2 or avx512")]
    Unknown(String),
    /// The processor lacks the instructions.
    #[error("this processor cannot run the {0} path")]
    Unavailable(VectorPath),
}

impl FromStr for VectorPath {
    type Err = VectorPathError;

    /// Reads the name of a path that this processor can run, or `auto` for the best one.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        if name.eq_ignore_ascii_case("auto") {
            return Ok(Self::best());
        }
        match Self::ALL.into_iter().find(|path| name.eq_ignore_ascii_case(&path.to_string())) {
            Some(path) if path.is_available() => Ok(path),
            Some(path) => Err(VectorPathError::Unavailable(path)),
            None => Err(VectorPathError::Unknown(crate::text::excerpt(name))),
        }
    }
}

/// Proof that the processor has an instruction set.
pub trait Isa: Copy + Send + Sync + 'static {
    /// Whether [`Self::avx2`] gives a proof. A branch on this is never compiled where it fails.
    #[cfg(target_arch = "x86_64")]
    const HAS_AVX2: bool = false;
    #[cfg(target_arch = "x86_64")]
    const HAS_AVX512: bool = false;

    /// Calls `body` in the copy for this instruction set. [`compiled!`] supplies the copies.
    fn call<C: Copies, R>(self, body: impl FnOnce() -> R) -> R;

    /// The proof of AVX2, if this set includes it. The answer is known at compile time.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        None
    }

    /// The proof of AVX-512, if this set includes it. The answer is known at compile time.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        None
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Isa for Portable {
    #[inline(always)]
    fn call<C: Copies, R>(self, body: impl FnOnce() -> R) -> R {
        C::portable(body)
    }
}

/// One function's copy for each instruction set. Each calls `body`, which is inlined into it.
pub trait Copies {
    fn portable<R>(body: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The processor must have the features of [`Avx2`].
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx2<R>(body: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The processor must have the features of [`Avx512`].
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx512<R>(body: impl FnOnce() -> R) -> R;
}

/// Calls a closure, compiled for an instruction set. The copies are declared where it is used, so
/// that a profiler shows the name of that function.
macro_rules! compiled {
    ($isa:expr, $body:expr $(,)?) => {{
        struct Body;
        impl $crate::isa::Copies for Body {
            // Out of line like the others, so that a recursive body is not inlined into itself.
            #[inline(never)]
            fn portable<R>(body: impl FnOnce() -> R) -> R {
                body()
            }
            $crate::isa::avx2_copy!();
            $crate::isa::avx512_copy!();
        }
        $crate::isa::Isa::call::<Body, _>(
            $isa,
            #[inline(always)]
            $body,
        )
    }};
}
pub(crate) use compiled;

macro_rules! x86_set {
    ($name:ident, $copy:ident, $copy_macro:ident, [$($feature:tt),*], $($proofs:item)*) => {
        macro_rules! $copy_macro {
            () => {
                #[cfg(target_arch = "x86_64")]
                $(#[target_feature(enable = $feature)])*
                unsafe fn $copy<R>(body: impl FnOnce() -> R) -> R {
                    body()
                }
            };
        }
        pub(crate) use $copy_macro;

        #[cfg(target_arch = "x86_64")]
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        #[cfg(target_arch = "x86_64")]
        impl $name {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }
        }

        #[cfg(target_arch = "x86_64")]
        impl Isa for $name {
            const HAS_AVX2: bool = true;
            const HAS_AVX512: bool = matches!(VectorPath::$name, VectorPath::Avx512);

            #[inline(always)]
            fn call<C: Copies, R>(self, body: impl FnOnce() -> R) -> R {
                // SAFETY: `self` exists only where `detect` found every one of these features.
                unsafe { C::$copy(body) }
            }

            $(#[inline(always)] $proofs)*
        }
    };
}

x86_set! {
    Avx2, avx2, avx2_copy,
    ["avx2", "fma", "popcnt", "lzcnt", "bmi1", "bmi2"],
    fn avx2(self) -> Option<Avx2> {
        Some(self)
    }
}

x86_set! {
    Avx512, avx512, avx512_copy,
    [
        "avx2", "fma", "popcnt", "lzcnt", "bmi1", "bmi2", "avx512f", "avx512vl", "avx512cd",
        "avx512bw", "avx512dq", "avx512vbmi", "avx512vbmi2", "avx512vnni", "avx512vpopcntdq"
    ],
    fn avx2(self) -> Option<Avx2> {
        Some(Avx2(()))
    }
    fn avx512(self) -> Option<Avx512> {
        Some(self)
    }
}

#[cfg(target_arch = "x86_64")]
impl From<Avx512> for Avx2 {
    #[inline(always)]
    fn from(_: Avx512) -> Self {
        Self(())
    }
}

/// Evaluates `$body` with `$isa` bound to the proof for `$path`, or for the best available set
/// below it. With `up to`, no copy is compiled for the paths above that constant.
macro_rules! with_isa {
    ($path:expr, |$isa:ident| $body:expr) => {
        with_isa!($path, up to $crate::isa::VectorPath::Avx512, |$isa| $body)
    };
    ($path:expr, up to $most:expr, |$isa:ident| $body:expr) => {
        match $path.min($most).proof() {
            #[cfg(target_arch = "x86_64")]
            $crate::isa::AnyIsa::Avx512($isa) if const { $most.includes($crate::isa::VectorPath::Avx512) } => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::isa::AnyIsa::Avx2($isa) if const { $most.includes($crate::isa::VectorPath::Avx2) } => $body,
            _ => {
                let $isa = $crate::isa::Portable;
                $body
            }
        }
    };
}
pub(crate) use with_isa;
