using System;
using System.Collections.Generic;
using UnityEngine;

namespace StandIns
{
    /// <summary>One step of physics: bodies drift, and colliders that overlap a trigger are reported.</summary>
    internal static class Triggers
    {
        private static readonly List<Collider> Shapes = new List<Collider>();
        private static readonly List<(Collider, Collider)> Before = new List<(Collider, Collider)>();
        private static readonly List<(Collider, Collider)> Now = new List<(Collider, Collider)>();

        public static void Step()
        {
            Shapes.Clear();
            foreach (Component component in Engine.Components)
            {
                if (component == null || !component.gameObject.IsLive) continue;
                if (component is Collider shape && shape.enabled) Shapes.Add(shape);
                if (!(component is Rigidbody body)) continue;
                body.position += body.motion * Time.fixedDeltaTime;
                body.motion *= Math.Max(0, 1 - body.drag * Time.fixedDeltaTime);
            }

            Before.Clear();
            foreach ((Collider, Collider) pair in Now) Before.Add(pair);
            Now.Clear();
            foreach (Collider one in Shapes)
            {
                foreach (Collider other in Shapes)
                {
                    if (Touch(one, other)) Now.Add((one, other));
                }
            }
            foreach ((Collider one, Collider other) in Now) Report(one, other, !Before.Contains((one, other)));
        }

        /// <summary>As in Unity, one of the two needs a Rigidbody, and the parts of one body do not touch.</summary>
        private static bool Touch(Collider one, Collider other)
        {
            float reach = one.radius + other.radius;
            return (one.isTrigger || other.isTrigger) &&
                (one.transform.position - other.transform.position).sqrMagnitude <= reach * reach &&
                one.GetComponentInParent<Rigidbody>() != other.GetComponentInParent<Rigidbody>();
        }

        /// <summary>As in Unity, disabled scripts are told too.</summary>
        private static void Report(Collider one, Collider other, bool isNew)
        {
            foreach (Component component in one.gameObject.components)
            {
                if (component is MonoBehaviour script)
                {
                    (isNew ? script.Messages.OnTriggerEnter : script.Messages.OnTriggerStay)?.Invoke(other);
                }
            }
        }
    }
}
