using System;

namespace Woundwork.Unity
{
    /// <summary>
    /// Ids for objects that the game gave none. They have the top bit set, and start at random, so that one from a
    /// save or from another machine does not name an object here.
    /// </summary>
    internal static class AutomaticIds
    {
        private const ulong TopBit = 1UL << 63;

        private static ulong last = Random();

        public static ulong Next() => ++last | TopBit;

        public static bool Contains(ulong id) => id >= TopBit;

        /// <summary>It leaves the game's own generator alone.</summary>
        public static ulong Random() => BitConverter.ToUInt64(Guid.NewGuid().ToByteArray(), 8);
    }
}
