using System;
using System.Runtime.InteropServices;

namespace Woundwork.Interop
{
    internal static class Spans
    {
        /// <summary>
        /// The same memory, to pin or index and never to write. Some builds of Mono, Debian's among them, cannot do
        /// either with a ReadOnlySpan in code that was compiled for .NET Standard.
        /// </summary>
        public static Span<T> Plain<T>(this ReadOnlySpan<T> span) =>
            MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);
    }
}
