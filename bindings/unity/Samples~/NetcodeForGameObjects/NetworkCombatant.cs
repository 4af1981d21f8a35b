// NOT RUN: this has been compiled against stand-ins for Netcode for GameObjects, and never run with the real package.
using System;
using Unity.Netcode;
using UnityEngine;
using Woundwork.Unity;

namespace Woundwork.Samples
{
    /// <summary>Put it beside a Combatant and a NetworkObject. The server is the authority.</summary>
    [RequireComponent(typeof(Combatant))]
    public sealed class NetworkCombatant : NetworkBehaviour, IReplicaChannel
    {
        private Combatant combatant;

        public override void OnNetworkSpawn()
        {
            combatant = GetComponent<Combatant>();

            // An id of 0 would mean none.
            combatant.Id = NetworkObjectId + 1;
            combatant.IsReplica = !IsServer;
            if (!IsServer) AskForStateServerRpc();
        }

        public override void OnNetworkDespawn()
        {
            // Netcode may give the id to another object while this one waits in a pool.
            combatant.Channel = null;
            combatant.Id = 0;
        }

        public void Send(ReadOnlySpan<byte> state) => StateClientRpc(state.ToArray());

        /// <summary>
        /// Each client asks once, so one that joins late is up to date, and the others ignore the repeat.
        /// </summary>
        [ServerRpc(RequireOwnership = false)]
        private void AskForStateServerRpc() => combatant.Channel = this;

        [ClientRpc]
        private void StateClientRpc(byte[] state)
        {
            if (!IsServer) combatant.Receive(state);
        }
    }
}
