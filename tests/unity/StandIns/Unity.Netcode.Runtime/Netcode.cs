using System;
using UnityEngine;

namespace Unity.Netcode
{
    public abstract class NetworkBehaviour : MonoBehaviour
    {
        public bool IsServer { get; }
        public ulong NetworkObjectId { get; }

        public virtual void OnNetworkSpawn() { }
        public virtual void OnNetworkDespawn() { }
    }

    public class ServerRpcAttribute : Attribute
    {
        public bool RequireOwnership;
    }

    public class ClientRpcAttribute : Attribute
    {
    }
}
