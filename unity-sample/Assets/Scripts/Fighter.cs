using UnityEngine;
using Woundwork.Unity;

namespace Arena
{
    /// <summary>
    /// Walks and swings for the player and the enemies alike. Slows, stuns and staggers come from the rules.
    /// </summary>
    [RequireComponent(typeof(Combatant), typeof(SpeedDriver), typeof(Rigidbody))]
    public abstract class Fighter : MonoBehaviour
    {
        private const float ArenaRadius = 11, TurnRate = 540, StrikeTime = 0.15f;

        [Tooltip("Active while the blow lands.")]
        [SerializeField] private HitBox weapon;

        [Tooltip("Active during the wind-up, as a warning.")]
        [SerializeField] private GameObject raisedArm;

        [SerializeField] private float windUp = 0.2f;
        [SerializeField] private float recovery = 0.3f;

        private SpeedDriver legs;
        private Rigidbody body;
        private float swingTime = float.PositiveInfinity;

        public Combatant Combatant { get; private set; }

        public bool IsSwinging => swingTime < windUp + StrikeTime + recovery;

        /// <summary>Puts it somewhere at once, with no swing under way.</summary>
        public virtual void Place(Vector3 position)
        {
            transform.position = body.position = position;
            swingTime = float.PositiveInfinity;
        }

        protected void Swing()
        {
            if (!IsSwinging && Combatant.CanAct("action.attack")) swingTime = 0;
        }

        /// <summary>Call it from FixedUpdate.</summary>
        protected void Move(Vector3 heading, Vector3 facing)
        {
            Vector3 step = heading.normalized * (legs.Speed * Time.deltaTime);
            body.MovePosition(Vector3.ClampMagnitude(body.position + step, ArenaRadius));
            if (legs.Speed == 0 || facing.sqrMagnitude == 0) return;
            body.MoveRotation(Quaternion.RotateTowards(body.rotation, Quaternion.LookRotation(facing),
                TurnRate * Time.deltaTime));
        }

        protected virtual void Awake()
        {
            Combatant = GetComponent<Combatant>();
            legs = GetComponent<SpeedDriver>();
            body = GetComponent<Rigidbody>();

            // A stun, a stagger or death cuts a swing short.
            Combatant.ActionGateChanged += gate =>
            {
                if (gate.Action == "action.attack" && !gate.CanAct) swingTime = float.PositiveInfinity;
            };
        }

        protected virtual void FixedUpdate()
        {
            swingTime += Time.deltaTime;
            raisedArm.SetActive(swingTime < windUp);
            weapon.gameObject.SetActive(swingTime >= windUp && swingTime < windUp + StrikeTime);
        }
    }
}
