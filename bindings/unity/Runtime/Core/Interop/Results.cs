using System;
using System.Runtime.CompilerServices;

namespace Woundwork.Interop
{
    /// <summary>Turns result codes into exceptions.</summary>
    internal static unsafe class Results
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Check(int code)
        {
            if (code != Native.WW_OK) throw Failure(code);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Check(this WwWorld world, int code)
        {
            if (code != Native.WW_OK) throw Failure(world, code);
        }

        /// <summary>For a call that writes a value, which is read after the call has been made.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static T Read<T>(this WwWorld world, int code, T* value) where T : unmanaged
        {
            world.Check(code);
            return *value;
        }

        /// <summary>False for a stale handle. Any other failure throws.</summary>
        public static bool Try(this WwWorld world, int code) => world.Unless(Native.WW_ERROR_INVALID_HANDLE, code);

        /// <summary>False for the one failure that is expected. Any other throws.</summary>
        public static bool Unless(this WwWorld world, int expected, int code)
        {
            if (code == expected) return false;
            world.Check(code);
            return true;
        }

        /// <summary>For a call that fills the caller's buffer: how much it wrote, or would have with room.</summary>
        public static int Count(this WwWorld world, int code, nuint* count)
        {
            world.Unless(Native.WW_ERROR_BUFFER_TOO_SMALL, code);
            return checked((int)*count);
        }

        /// <summary>Two worlds issue the same handles, so the library cannot notice this mistake itself.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static WwEntity Own(this WwWorld world, Entity entity)
        {
            if (entity.world.id != world.id && !entity.IsNone && world.id != 0) throw OtherWorld();
            return entity.handle;
        }

        public static Exception OtherWorld() =>
            new WoundworkException(ResultCode.InvalidHandle, "An entity belongs to another world.");

        private static Exception Failure(int code) =>
            new WoundworkException((ResultCode)code, Utf8.Read(Native.ww_last_error()));

        private static Exception Failure(WwWorld world, int code)
        {
            if (code != Native.WW_ERROR_INVALID_HANDLE || Library.Find(world) != null) return Failure(code);
            if (world.id != 0) return new ObjectDisposedException(nameof(World), "The world has been disposed.");
            return new WoundworkException(ResultCode.InvalidHandle, "The handle is none: it was never given a value.");
        }
    }
}
