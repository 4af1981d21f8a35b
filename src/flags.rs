//! Small sets of bits.

/// Declares a set of bits, with a constant for each named one.
macro_rules! flags {
    ($(#[$meta:meta])* $vis:vis struct $name:ident($bits:ty) { $($(#[$doc:meta])* $flag:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        $vis struct $name($bits);

        #[allow(dead_code, reason = "not every set needs every operation")]
        impl $name {
            /// The empty set.
            $vis const NONE: Self = Self(0);
            $crate::flags::flags!(@each $vis, 0, $($(#[$doc])* $flag,)*);

            /// How many members it has room for.
            pub(crate) const COUNT: usize = <$bits>::BITS as usize;

            /// The set of just one member, by its number.
            #[inline]
            pub(crate) fn bit(index: usize) -> Self {
                Self(1 << index)
            }

            /// Whether the two sets share a member.
            #[inline]
            $vis fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// Whether it has no members.
            #[inline]
            $vis fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// This set if `condition` holds, else the empty one.
            #[inline]
            pub(crate) fn when(self, condition: bool) -> Self {
                if condition { self } else { Self::NONE }
            }

            /// Adds `members` if `condition` holds, and takes them out if not.
            #[inline]
            pub(crate) fn set(&mut self, members: Self, condition: bool) {
                *self = self.without(members) | members.when(condition);
            }

            #[inline]
            pub(crate) fn without(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;
            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl std::ops::BitAnd for $name {
            type Output = Self;
            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl std::ops::BitOrAssign for $name {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        impl FromIterator<$name> for $name {
            #[inline]
            fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
                sets.into_iter().fold(Self::NONE, |union, set| union | set)
            }
        }
    };
    (@each $vis:vis, $bit:expr,) => {};
    (@each $vis:vis, $bit:expr, $(#[$doc:meta])* $flag:ident, $($rest:tt)*) => {
        $(#[$doc])*
        $vis const $flag: Self = Self(1 << ($bit));
        $crate::flags::flags!(@each $vis, $bit + 1, $($rest)*);
    };
}
pub(crate) use flags;
