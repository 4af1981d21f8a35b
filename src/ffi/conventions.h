// Woundwork: health, damage, healing, lifesteal and status effects for games.
// SPDX-License-Identifier: MIT OR Apache-2.0
// Written by `cargo xtask generate` from src/ffi. Do not edit.
//
// These conventions hold for every function, and are not repeated below.
//
// Results.  A call returns WW_OK or a WW_ERROR_* code. One that fails has changed nothing and written no output, but
//   for the size that a buffer needs; ww_last_error() then names the argument and the cause. An outcome such as
//   "immune" is a result, not an error.
// Units.  Amounts are points, kept to a millionth and saturating at +-10^12. Times are seconds, up to 10^9. Chances
//   run from 0 to 1, and angles are degrees. NaN and the infinities are refused. A yes or no is a uint32_t, 1 or 0.
// Handles and ids.  Zero is null, and means "none" where a value is optional, as a source is. A stale or made-up
//   handle is refused. Entity, instance and subscription handles mean something only in their own world.
// Pointers.  Text is UTF-8 and ends with a NUL, unless its length is passed. A pointer may be NULL only where that is
//   said, or when its count is 0. The library keeps no pointer of yours but `user`.
// Buffers.  You own them. If `capacity` is too small, the call fails with WW_ERROR_BUFFER_TOO_SMALL and writes what it
//   needs to `count` or `size`; pass NULL and 0 just to ask.
// Structs that start with `size`.  They may gain fields at their end. Start each request and each result as
//   WW_INIT(Type). In a request, set the bit in `given` for each optional number that you fill. Arrays of them come
//   with a `stride`: pass sizeof the element. Be ready for enum values and flags that you do not know.
// Threads.  Any thread may call any world. Each world has one re-entrant lock, and its callbacks run under it, on the
//   calling thread. The library starts no threads.
// Callbacks.  A hook may only ask: a call that would change its world fails with WW_ERROR_IN_HOOK. A handler may call
//   anything but ww_world_tick. Pointers that a callback gets last until it returns. No exception or longjmp may
//   leave a callback.
