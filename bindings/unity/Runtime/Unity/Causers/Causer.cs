using System;
using System.Collections.Generic;
using UnityEngine;

namespace Woundwork.Unity
{
    /// <summary>A weapon or projectile. Pass it with a hit, and that hit's events and handlers get it back.</summary>
    [AddComponentMenu("Woundwork/Causer")]
    public class Causer : MonoBehaviour
    {
        private static readonly Dictionary<ulong, Causer> ById = new Dictionary<ulong, Causer>();
        private static readonly List<Causer> Carried = new List<Causer>();

        [Tooltip("Names it between machines: among its owner's children, or else everywhere. With 0, it is local.")]
        [SerializeField] private ulong id;

        [NonSerialized] private ulong registeredId;

        /// <summary>
        /// Below 2^63, and the same on each machine, so that a replica's hits find it. One that a combatant carries
        /// need only differ from the others that it carries. With 0, it is known on this machine alone.
        /// </summary>
        public ulong Id
        {
            get => id;
            set
            {
                Unregister();
                id = value;
                Register();
            }
        }

        internal static Causer Find(ulong causerId, Combatant source)
        {
            if (causerId == 0) return null;
            Causer found = null;
            if (source != null && !AutomaticIds.Contains(causerId))
            {
                source.GetComponentsInChildren(true, Carried);
                foreach (Causer carried in Carried) found = carried.id == causerId ? carried : found;
                Carried.Clear();
            }
            return found != null || ById.TryGetValue(causerId, out found) ? found : null;
        }

        internal static void ForgetAll() => ById.Clear();

        /// <summary>Makes it findable, and gives the id that a hit should carry.</summary>
        internal ulong Register()
        {
            if (registeredId == 0) registeredId = id != 0 ? id : AutomaticIds.Next();
            ById[registeredId] = this;
            return registeredId;
        }

        protected virtual void OnEnable() => Register();

        protected virtual void OnDestroy() => Unregister();

        private void Unregister()
        {
            if (ById.TryGetValue(registeredId, out Causer known) && ReferenceEquals(known, this))
            {
                ById.Remove(registeredId);
            }
            registeredId = 0;
        }
    }
}
