using NUnit.Framework;
using UnityEngine;

namespace Woundwork.Unity.Tests
{
    /// <summary>For Unity's Test Runner, in play mode: the library loads here, and can call back.</summary>
    public sealed class InstallationTests
    {
        [Test]
        public void AHitTakesHealthAndRaisesItsEvent()
        {
            Combatant target = new GameObject("Target").AddComponent<Combatant>();
            float dealt = 0;
            target.Damaged += hit => dealt = hit.Dealt;
            target.TakeDamage(30);
            Assert.AreEqual(70, target.Health, 0);
            Assert.AreEqual(30, dealt, 0);
            Object.Destroy(target.gameObject);
        }
    }
}
