using System;
using System.Threading;
using Woundwork.Interop;

namespace Woundwork
{
    /// <summary>
    /// Compiled rules, which any number of worlds can share. Worlds keep them after they are disposed.
    /// </summary>
    public sealed unsafe class Rules : IDisposable
    {
        private long id;

        /// <inheritdoc cref="Rules(ReadOnlySpan{byte}, string, Action{string})"/>
        public Rules(string json, string file = null, Action<string> onWarning = null)
            : this(Utf8.Bytes(json, nameof(json)), file, onWarning) { }

        /// <summary>Compiles a rules file.</summary>
        /// <param name="contents">JSON as UTF-8, or as UTF-16 with a byte-order mark.</param>
        /// <param name="file">The name that messages give it.</param>
        /// <param name="onWarning">Gets its warnings, in place of <see cref="Library.OnWarning"/>.</param>
        /// <exception cref="WoundworkException">It has mistakes, which the message lists one to a line.</exception>
        public Rules(ReadOnlySpan<byte> contents, string file = null, Action<string> onWarning = null)
        {
            Library.Start();
            using var name = new Utf8(file);
            WwRules rules;
            Action<string> outer = Library.redirectedWarnings;
            Library.redirectedWarnings = onWarning;
            int code;
            fixed (byte* path = name, text = contents.Plain())
            {
                // An empty span has a null pointer, but an empty file deserves the message for bad rules.
                byte none = 0;
                code = Native.ww_rules_create(path, text == null ? &none : text, (nuint)contents.Length, &rules);
            }
            Library.redirectedWarnings = outer;
            Results.Check(code);
            id = (long)rules.id;
        }

        ~Rules() => Release();

        internal WwRules Handle =>
            id != 0 ? new WwRules { id = (ulong)id } : throw new ObjectDisposedException(nameof(Rules));

        public void Dispose()
        {
            Release();
            GC.SuppressFinalize(this);
        }

        private void Release()
        {
            long released = Interlocked.Exchange(ref id, 0);
            if (released != 0) _ = Native.ww_rules_destroy(new WwRules { id = (ulong)released });
        }
    }
}
