using System;
using System.Buffers;
using System.Runtime.InteropServices;
using System.Text;

namespace Woundwork.Interop
{
    /// <summary>Text for C, in a pooled array.</summary>
    internal readonly unsafe ref struct Utf8
    {
        private readonly byte[] bytes;

        /// <summary>Null text gives a null pointer, which the library accepts or refuses.</summary>
        public Utf8(string text)
        {
            bytes = null;
            if (text == null) return;
            bytes = ArrayPool<byte>.Shared.Rent(Encoding.UTF8.GetByteCount(WithoutNul(text)) + 1);
            bytes[Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0)] = 0;
        }

        public delegate int Writer(byte* buffer, nuint capacity, nuint* size);

        public ref byte GetPinnableReference() => ref bytes.AsSpan().GetPinnableReference();

        public void Dispose()
        {
            if (bytes != null) ArrayPool<byte>.Shared.Return(bytes);
        }

        /// <summary>C would read no further than a NUL, and so find another name than the one that was given.</summary>
        public static string WithoutNul(string text) =>
            text == null || text.IndexOf('\0') < 0 ? text : throw new ArgumentException("A name cannot hold a NUL.");

        public static byte[] Bytes(string text, string argument) =>
            Encoding.UTF8.GetBytes(text ?? throw new ArgumentNullException(argument));

        public static string Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

        /// <summary>Takes text from a call that fills a buffer, and gives that call's code.</summary>
        public static int Take(Writer write, out string text)
        {
            for (nuint size = 256; ;)
            {
                fixed (byte* buffer = new byte[(int)size])
                {
                    int code = write(buffer, size, &size);
                    if (code == Native.WW_ERROR_BUFFER_TOO_SMALL) continue;
                    text = code == Native.WW_OK ? Encoding.UTF8.GetString(buffer, (int)size - 1) : null;
                    return code;
                }
            }
        }
    }
}
