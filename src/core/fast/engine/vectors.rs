//! The vector instructions of this processor, chosen at run time.

#[derive(Debug, Clone, Copy)]
pub(super) enum Vectors {
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    Portable(pulp::Scalar128b),
}

impl Vectors {
    /// Those that this processor has, fastest first.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(Self::Neon),
            Some(Self::Portable(pulp::Scalar128b)),
        ]
        .into_iter()
        .flatten()
    }

    pub(super) fn best() -> Self {
        Self::available().next().unwrap_or(Self::Portable(pulp::Scalar128b))
    }
}

/// Compiles `$work` once for each instruction set, and runs the one for `$vectors`.
/// Only code that is inlined into it gains, so the functions that it calls are `#[inline(always)]`.
macro_rules! vectorized {
    ($vectors:expr, |$simd:ident| $work:expr) => {
        match $vectors {
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512($simd) => pulp::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2($simd) => pulp::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "aarch64")]
            Vectors::Neon($simd) => pulp::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            Vectors::Portable($simd) => pulp::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
        }
    };
}
pub(super) use vectorized;
