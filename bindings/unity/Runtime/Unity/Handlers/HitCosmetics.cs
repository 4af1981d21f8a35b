using UnityEngine;
using UnityEngine.Events;

namespace Woundwork.Unity
{
    /// <summary>
    /// Sparks and a sound for the hits of the <see cref="Causer"/> beside it. It needs the Cosmetics handler.
    /// </summary>
    [AddComponentMenu("Woundwork/Hit Cosmetics")]
    public sealed class HitCosmetics : MonoBehaviour, IHitCosmetics
    {
        [Tooltip("A prefab that is made at the target, facing the attacker. It outlives a projectile.")]
        [SerializeField] private GameObject effect;

        [Tooltip("Seconds until that is destroyed.")]
        [SerializeField] private float effectLifetime = 1;

        [SerializeField] private AudioClip sound;

        [Tooltip("In place of the sound, for a hit that is blocked.")]
        [SerializeField] private AudioClip blockedSound;

        [SerializeField] private UnityEvent<HitEvent> played = new UnityEvent<HitEvent>();

        public void Play(in HitEvent hit)
        {
            if (hit.IsPrevented || hit.Target == null) return;
            Vector3 place = hit.Target.transform.position;
            if (effect != null)
            {
                Destroy(Instantiate(effect, place, Quaternion.LookRotation(-hit.Direction)), effectLifetime);
            }
            AudioClip clip = hit.IsBlocked && blockedSound != null ? blockedSound : sound;
            if (clip != null) AudioSource.PlayClipAtPoint(clip, place);
            played.Invoke(hit);
        }
    }
}
