namespace UnityEngine
{
    // Runtime/Export/Scripting/LayerMask.bindings.cs
    public struct LayerMask
    {
        internal uint bits;

        public int value => (int)bits;

        public static implicit operator LayerMask(int intVal) => new LayerMask { bits = (uint)intVal };
    }

    // Every shape is a ball here, and none pushes another.
    // Modules/Physics/ScriptBindings/Dynamics.bindings.cs
    public class Collider : Component
    {
        internal float radius = 0.5f;

        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }
    }

    // Modules/Physics/ScriptBindings/Dynamics.bindings.cs
    public class SphereCollider : Collider
    {
    }

    // Modules/Physics/ScriptBindings/Dynamics.bindings.cs
    public class CapsuleCollider : Collider
    {
    }

    // Modules/Physics/Managed/Dynamics.cs
    public enum ForceMode
    {
        Impulse,
    }

    // Modules/Physics/ScriptBindings/Dynamics.bindings.cs
    public class Rigidbody : Component
    {
        internal Vector3 motion;
        internal float mass = 1, drag;

        public bool isKinematic { get; set; }
        public Vector3 position { get => transform.position; set => transform.position = value; }
        public Quaternion rotation => transform.rotation;

        public void AddForce(Vector3 force, ForceMode mode) => motion += force * (1 / mass);
        public void MovePosition(Vector3 position) => transform.position = position;
        public void MoveRotation(Quaternion rot) => transform.rotation = rot;
    }
}

namespace UnityEngine.AI
{
    // Modules/AI/Components/NavMeshAgent.bindings.cs
    public sealed class NavMeshAgent : Behaviour
    {
        public float speed { get; set; } = 3.5f;
        public Vector3 velocity { get; set; }
        public bool isOnNavMesh => isActiveAndEnabled;
    }
}
