//! Sets of squares, directions and pods, one bit a member.

/// Defines `$name`, a set of `$member`, which has `index` and `from_index`.
macro_rules! bit_set {
    ($(#[$doc:meta])* $name:ident, $bits:ty, $member:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name(pub $bits);

        #[allow(dead_code, reason = "no one set needs every operation")]
        impl $name {
            pub const EMPTY: Self = Self(0);

            #[inline(always)]
            pub const fn of(member: $member) -> Self {
                Self(1 << member.index())
            }

            #[inline(always)]
            pub const fn contains(self, member: $member) -> bool {
                self.0 >> member.index() & 1 != 0
            }

            #[inline(always)]
            pub const fn with(self, member: $member) -> Self {
                Self(self.0 | Self::of(member).0)
            }

            #[inline(always)]
            pub const fn without(self, member: $member) -> Self {
                Self(self.0 & !Self::of(member).0)
            }

            #[inline(always)]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            #[inline(always)]
            pub const fn has_several(self) -> bool {
                self.0 & self.0.wrapping_sub(1) != 0
            }

            #[inline(always)]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            #[inline(always)]
            pub const fn includes(self, other: Self) -> bool {
                other.0 & !self.0 == 0
            }

            #[inline(always)]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            #[inline(always)]
            pub fn first(self) -> Option<$member> {
                (self.0 != 0).then(|| <$member>::from_index(self.0.trailing_zeros() as usize))
            }
        }

        #[allow(clippy::copy_iterator, reason = "a set is its own iterator, as a range is")]
        impl Iterator for $name {
            type Item = $member;

            #[inline(always)]
            fn next(&mut self) -> Option<$member> {
                let member = self.first()?;
                self.0 &= self.0 - 1;
                Some(member)
            }
        }

        impl FromIterator<$member> for $name {
            #[inline(always)]
            fn from_iter<T: IntoIterator<Item = $member>>(members: T) -> Self {
                members.into_iter().fold(Self::EMPTY, Self::with)
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;

            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl std::ops::BitOrAssign for $name {
            #[inline(always)]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        impl std::ops::BitAnd for $name {
            type Output = Self;

            #[inline(always)]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl std::ops::Sub for $name {
            type Output = Self;

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }
    };
}
pub(in crate::octi) use bit_set;
