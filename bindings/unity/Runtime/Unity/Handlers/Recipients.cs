using System;
using System.Collections.Generic;
using UnityEngine;

namespace Woundwork.Unity
{
    /// <summary>Hands a hit to the enabled components of an object that implement an interface.</summary>
    internal static class Recipients<T> where T : class
    {
        // A recipient may deal a hit in another world, which is delivered at once, so one list would not do.
        private static readonly Stack<List<T>> SpareLists = new Stack<List<T>>();

        public static void Call(Component holder, Action<T, HitEvent> call, in HitEvent hit)
        {
            List<T> found = SpareLists.Count > 0 ? SpareLists.Pop() : new List<T>();
            holder.GetComponents(found);
            foreach (T recipient in found)
            {
                try
                {
                    if (!(recipient is Behaviour behaviour) || behaviour.enabled) call(recipient, hit);
                }
                catch (Exception exception)
                {
                    Debug.LogException(exception, holder);
                }
            }
            found.Clear();
            SpareLists.Push(found);
        }
    }
}
