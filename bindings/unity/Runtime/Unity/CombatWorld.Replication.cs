using System;

namespace Woundwork.Unity
{
    /// <summary>All that a netcode has to supply: a way to one combatant's replicas.</summary>
    public interface IReplicaChannel
    {
        /// <summary>
        /// Carries the bytes to <see cref="Combatant.Receive"/> on each client. Duplicates and reordering are harmless,
        /// and a later state makes up for a lost one. Copy the bytes to keep them.
        /// </summary>
        void Send(ReadOnlySpan<byte> state);
    }

    public sealed partial class CombatWorld
    {
        private Entity[] changed = Array.Empty<Entity>();
        private byte[] state = Array.Empty<byte>();
        private bool isSending;

        /// <summary>Until a combatant has a channel, changes are not even tracked.</summary>
        internal bool IsReplicating { get; set; }

        /// <summary>Sends each changed combatant's state to its channel. It runs by itself after LateUpdate.</summary>
        public void SendChanges()
        {
            if (!IsReplicating || isSending || !IsUsable) return;
            int count;
            while ((count = Core.TakeChanged(changed)) > changed.Length) changed = new Entity[2 * count];
            isSending = true;
            for (int i = 0; i < count; i++)
            {
                if (changed[i].Exists) Find(changed[i].UserId)?.SendState();
            }
            isSending = false;
        }

        internal ReadOnlySpan<byte> StateOf(Entity entity)
        {
            int size;
            while ((size = entity.WriteReplica(state)) > state.Length) state = new byte[2 * size];
            return state.AsSpan(0, size);
        }
    }
}
