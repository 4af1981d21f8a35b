using System;
using Woundwork.Interop;

namespace Woundwork
{
    public sealed unsafe partial class World
    {
        /// <summary>A digest of what a snapshot holds, for spotting a desync.</summary>
        public ulong Hash
        {
            get { ulong hash; return handle.Read(Native.ww_world_hash(handle, &hash), &hash); }
        }

        /// <summary>Replicas take a state from a newer epoch. A restore or a reload starts one.</summary>
        public uint Epoch
        {
            get { uint epoch; return handle.Read(Native.ww_world_epoch(handle, &epoch), &epoch); }
            set => handle.Check(Native.ww_world_set_epoch(handle, value));
        }

        /// <summary>Takes new rules, and keeps all state whose names survive. On a mistake, nothing changes.</summary>
        public void Reload(string rules)
        {
            byte[] bytes = Utf8.Bytes(rules, nameof(rules));
            fixed (byte* text = bytes) handle.Check(Native.ww_world_reload(handle, text, (nuint)bytes.Length));
            names.Clear();
        }

        /// <inheritdoc cref="Reload(string)"/>
        public void Reload(Rules rules)
        {
            if (rules == null) throw new ArgumentNullException(nameof(rules));
            handle.Check(Native.ww_world_reload_full(handle, rules.Handle));
            GC.KeepAlive(rules);
            names.Clear();
        }

        /// <summary>Writes the whole world, exactly. Only this build, with these rules, can restore it.</summary>
        public int WriteSnapshot(Span<byte> snapshot)
        {
            nuint size;
            fixed (byte* first = snapshot)
            {
                return handle.Count(Native.ww_world_snapshot(handle, first, (nuint)snapshot.Length, &size), &size);
            }
        }

        /// <summary>Goes back to a snapshot, and raises nothing. Drop the handles that were issued after it.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            fixed (byte* first = snapshot.Plain())
            {
                handle.Check(Native.ww_world_restore(handle, first, (nuint)snapshot.Length));
            }
            names.Clear();
        }

        /// <summary>Takes the entities whose replica state has changed since the last call; at first, all.</summary>
        public int TakeChanged(Span<Entity> entities)
        {
            nuint count;
            fixed (Entity* first = entities)
            {
                int code = Native.ww_replica_take_changed(handle, (WwEntity*)first, (nuint)entities.Length, &count);
                return Pair(entities, handle.Count(code, &count));
            }
        }
    }
}
