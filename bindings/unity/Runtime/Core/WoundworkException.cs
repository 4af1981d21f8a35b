using System;

namespace Woundwork
{
    /// <summary>The library refused a call, which then changed nothing. The message is the library's own.</summary>
    public sealed class WoundworkException : Exception
    {
        public WoundworkException(ResultCode code, string message) : base(message) => Code = code;

        public ResultCode Code { get; }
    }

    /// <summary>The native library is missing, or older than this wrapper. The message says what to do.</summary>
    public sealed class LibraryUnavailableException : Exception
    {
        public LibraryUnavailableException(string message) : base(message) { }
    }
}
